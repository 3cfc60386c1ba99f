// New array swapped in loop.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class NewArraySwappedInLoop {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int[] a = { v, 1 };
            int[] b = { 2, v };
            for (int k = 0; k < v % 4; k++) {
                int[] t = a;
                a = b;
                b = t;
            }
            out.set(i, a[v & 1]);
        }
    }
}
