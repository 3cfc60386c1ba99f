// One step of a bitonic sort in local memory.
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class BitonicStep {
    public static void compute(KernelContext ctx, IntArray in, IntArray out) {
        int[] keys = ctx.allocateIntLocalArray(64);
        int me = ctx.localIdx;
        keys[me] = in.get(ctx.globalIdx) * 37 % 101;
        ctx.localBarrier();
        int other = keys[me ^ (ctx.localGroupSizeX >>> 1)];
        out.set(ctx.globalIdx, me < 32 ? Math.min(keys[me], other) : Math.max(keys[me], other));
    }

    public static void reference(IntArray in, IntArray out) {
        for (int i = 0; i < in.getSize(); i++) {
            int a = in.get(i) * 37 % 101, b = in.get(i ^ 32) * 37 % 101;
            out.set(i, i % 64 < 32 ? Math.min(a, b) : Math.max(a, b));
        }
    }
}
