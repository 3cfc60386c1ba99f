// Return helper guard in parallel.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ReturnHelperGuardInParallel {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            put(out, i, v);
        }
    }

    static void put(IntArray out, int i, int v) {
        if (v % 3 == 0) {
            return;
        }
        out.set(i, out.get(i) + v);
    }
}
