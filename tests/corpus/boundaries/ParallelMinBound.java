// Parallel min bound.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ParallelMinBound {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < Math.min(in.getSize(), 100); i++) {
            out.set(i, out.get(i) + in.get(i));
        }
    }
}
