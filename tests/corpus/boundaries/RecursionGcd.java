// Recursion gcd.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class RecursionGcd {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            out.set(i, f(v, 36));
        }
    }

    static int f(int a, int b) {
        return b == 0 ? a : f(b, a % b);
    }
}
