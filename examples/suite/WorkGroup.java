package suite;

import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.math.TornadoMath;

/** Reductions within one work-group, whose size is a power of two up to {@link #LARGEST}. */
final class WorkGroup {
    static final int LARGEST = 256;

    private WorkGroup() {}

    /** Gives every work item the sum of all their values. */
    static float sum(KernelContext context, float[] scratch, float value) {
        int id = context.localIdx;
        scratch[id] = value;
        for (int stride = context.localGroupSizeX >> 1; stride > 0; stride >>= 1) {
            context.localBarrier();
            if (id < stride) {
                scratch[id] += scratch[id + stride];
            }
        }
        context.localBarrier();
        return scratch[0];
    }

    static float max(KernelContext context, float[] scratch, float value) {
        int id = context.localIdx;
        scratch[id] = value;
        for (int stride = context.localGroupSizeX >> 1; stride > 0; stride >>= 1) {
            context.localBarrier();
            if (id < stride) {
                scratch[id] = TornadoMath.max(scratch[id], scratch[id + stride]);
            }
        }
        context.localBarrier();
        return scratch[0];
    }
}
