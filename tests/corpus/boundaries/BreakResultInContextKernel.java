// Break result in context kernel.
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class BreakResultInContextKernel {
    public static void compute(KernelContext context, IntArray in, IntArray out) {
        int i = context.globalIdx;
        int v = in.get(i);
        int r = -1;
        for (int d = 2; d < v; d++) {
            if (v % d == 0) {
                r = d;
                break;
            }
        }
        out.set(i, r);
    }

    static void one(int i, IntArray in, IntArray out) {
        int v = in.get(i);
        int r = -1;
        for (int d = 2; d < v; d++) {
            if (v % d == 0) {
                r = d;
                break;
            }
        }
        out.set(i, r);
    }

    public static void reference(IntArray in, IntArray out) {
        for (int i = 0; i < 256; i++) {
            one(i, in, out);
        }
    }
}
