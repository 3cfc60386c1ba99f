// Return void from loop code after.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ReturnVoidFromLoopCodeAfter {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            mark(out, i, v);
        }
    }

    static void mark(IntArray out, int i, int v) {
        for (int d = 2; d < v; d++) {
            if (v % d == 0) {
                out.set(i, d);
                return;
            }
        }
        out.set(i, -1);
    }
}
