// A work-group adds up 16 values by halving. Each round needs the sums of the
// round before, but nothing makes the threads wait for one another.
//
// Press Run to see the race, then bring back the barrier in the loop.

import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class BlockSums {

    public static void sum(KernelContext context, IntArray in, IntArray sums) {
        int[] partial = context.allocateIntLocalArray(16);
        int me = context.localIdx;
        partial[me] = in.get(context.globalIdx);
        context.localBarrier();

        for (int half = 8; half > 0; half /= 2) {
            if (me < half) {
                int other = partial[me + half];
                partial[me] += other;
            }
            // context.localBarrier();
        }
        if (me == 0) {
            sums.set(context.groupIdx, partial[0]);
        }
    }
}
