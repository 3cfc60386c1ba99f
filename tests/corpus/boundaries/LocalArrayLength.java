// Local array length.
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class LocalArrayLength {
    public static void compute(KernelContext context, IntArray in, IntArray out) {
        int i = context.globalIdx;
        int v = in.get(i);
        int[] t = context.allocateIntLocalArray(64);
        t[context.localIdx] = v;
        context.localBarrier();
        out.set(i, t[t.length - 1 - context.localIdx]);
    }

    public static void reference(IntArray in, IntArray out) {
        for (int i = 0; i < 256; i++) {
            out.set(i, in.get(i ^ 63));
        }
    }
}
