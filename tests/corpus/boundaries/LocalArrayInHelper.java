// Local array in helper.
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class LocalArrayInHelper {
    public static void compute(KernelContext context, IntArray in, IntArray out) {
        int i = context.globalIdx;
        int v = in.get(i);
        int[] t = make(context);
        t[context.localIdx] = v;
        context.localBarrier();
        out.set(i, t[63 - context.localIdx]);
    }

    static int[] make(KernelContext context) {
        return context.allocateIntLocalArray(64);
    }

    public static void reference(IntArray in, IntArray out) {
        for (int i = 0; i < 256; i++) {
            out.set(i, in.get(i ^ 63));
        }
    }
}
