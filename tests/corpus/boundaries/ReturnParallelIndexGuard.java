// Return parallel index guard.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ReturnParallelIndexGuard {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            if (i >= 100) {
                return;
            }
            out.set(i, out.get(i) + v);
        }
    }
}
