// A float atomic add on OpenCL.
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class ChargeDeposit {
    public static void compute(KernelContext ctx, FloatArray in, FloatArray out) {
        int particle = ctx.globalIdx;
        ctx.atomicAdd(out, particle & 7, in.get(particle));
    }

    public static void reference(FloatArray in, FloatArray out) {
        for (int i = 0; i < in.getSize(); i++) {
            out.set(i & 7, out.get(i & 7) + in.get(i));
        }
    }
}
