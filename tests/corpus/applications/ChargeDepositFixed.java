// ChargeDeposit, repaired.
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ChargeDepositFixed {
    public static void compute(KernelContext ctx, IntArray in, IntArray out) {
        int particle = ctx.globalIdx;
        ctx.atomicAdd(out, particle & 7, in.get(particle));
    }

    public static void reference(IntArray in, IntArray out) {
        for (int i = 0; i < in.getSize(); i++) {
            out.set(i & 7, out.get(i & 7) + in.get(i));
        }
    }
}
