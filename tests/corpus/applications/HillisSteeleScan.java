// A prefix sum in local memory.
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class HillisSteeleScan {
    public static void compute(KernelContext ctx, IntArray in, IntArray out) {
        int[] buffer = ctx.allocateIntLocalArray(64);
        int l = ctx.localIdx;
        buffer[l] = in.get(ctx.globalIdx);
        for (int d = 1; d < 64; d <<= 1) {
            ctx.localBarrier();
            int add = l >= d ? buffer[l - d] : 0;
            ctx.localBarrier();
            buffer[l] += add;
        }
        out.set(ctx.globalIdx, buffer[l]);
    }

    public static void reference(IntArray in, IntArray out) {
        for (int i = 0; i < in.getSize(); i++) {
            out.set(i, in.get(i) + (i % 64 == 0 ? 0 : out.get(i - 1)));
        }
    }
}
