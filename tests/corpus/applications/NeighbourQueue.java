// A graph walk with an ArrayDeque.
import java.util.*;
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class NeighbourQueue {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            var queue = new ArrayDeque<Integer>();
            queue.add(in.get(i));
            queue.add(i);
            out.set(i, queue.poll() + queue.size());
        }
    }
}
