// NeighbourQueue, repaired.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class NeighbourQueueFixed {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int[] queue = new int[4];
            int tail = 0;
            queue[tail++] = in.get(i);
            queue[tail++] = i;
            out.set(i, queue[0] + tail - 1);
        }
    }
}
