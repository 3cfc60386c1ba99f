// Return context loop code after.
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ReturnContextLoopCodeAfter {
    public static void compute(KernelContext context, IntArray in, IntArray out) {
        int i = context.globalIdx;
        int v = in.get(i);
        for (int d = 2; d < v; d++) {
            if (v % d == 0) {
                out.set(i, d);
                return;
            }
        }
        out.set(i, -1);
    }

    static void one(int i, IntArray in, IntArray out) {
        int v = in.get(i);
        for (int d = 2; d < v; d++) {
            if (v % d == 0) {
                out.set(i, d);
                return;
            }
        }
        out.set(i, -1);
    }

    public static void reference(IntArray in, IntArray out) {
        for (int i = 0; i < 256; i++) {
            one(i, in, out);
        }
    }
}
