// Recursion overload.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class RecursionOverload {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            out.set(i, f(v));
        }
    }

    static int f(int x) {
        return f(x, 2);
    }

    static int f(int x, int y) {
        return x * y;
    }
}
