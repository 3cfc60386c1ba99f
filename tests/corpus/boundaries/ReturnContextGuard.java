// Return context guard.
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ReturnContextGuard {
    public static void compute(KernelContext context, IntArray in, IntArray out) {
        int i = context.globalIdx;
        int v = in.get(i);
        out.set(i, 0);
        if (v > 100) {
            return;
        }
        out.set(i, v);
    }

    static void one(int i, IntArray in, IntArray out) {
        int v = in.get(i);
        out.set(i, 0);
        if (v > 100) {
            return;
        }
        out.set(i, v);
    }

    public static void reference(IntArray in, IntArray out) {
        for (int i = 0; i < 256; i++) {
            one(i, in, out);
        }
    }
}
