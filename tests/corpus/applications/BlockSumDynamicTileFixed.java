// BlockSumDynamicTile, repaired.
import uk.ac.manchester.tornado.api.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class BlockSumDynamicTileFixed {
    private static final int GROUP = 64;

    public static void compute(KernelContext ctx, FloatArray in, FloatArray out) {
        final int size = GROUP, lid = ctx.localIdx;
        var tile = ctx.allocateFloatLocalArray(size);
        tile[lid] = in.get(ctx.globalIdx);
        for (int s = size >>> 1; s > 0; s >>>= 1) {
            ctx.localBarrier();
            if (lid < s) {
                tile[lid] += tile[lid + s];
            }
        }
        if (lid == 0) {
            out.set(ctx.groupIdx, out.get(ctx.groupIdx) + tile[0]);
        }
    }

    public static void reference(FloatArray in, FloatArray out) {
        for (int i = 0; i < in.getSize(); i++) {
            out.set(i / 64, out.get(i / 64) + in.get(i));
        }
    }
}
