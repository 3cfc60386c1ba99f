// Local array size element.
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class LocalArraySizeElement {
    public static void compute(KernelContext context, IntArray in, IntArray out) {
        int i = context.globalIdx;
        int v = in.get(i);
        int[] t = context.allocateIntLocalArray(in.get(63));
        t[context.localIdx] = v;
        context.localBarrier();
        out.set(i, t[63 - context.localIdx]);
    }

    public static void reference(IntArray in, IntArray out) {
        for (int i = 0; i < 256; i++) {
            out.set(i, in.get(i ^ 63));
        }
    }
}
