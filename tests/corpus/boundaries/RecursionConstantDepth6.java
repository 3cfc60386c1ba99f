// Recursion constant depth6.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class RecursionConstantDepth6 {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            out.set(i, f(v, 6));
        }
    }

    static int f(int x, int n) {
        return n <= 0 ? 1 : x + f(x, n - 1);
    }
}
