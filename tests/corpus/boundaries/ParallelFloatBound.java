// Parallel float bound.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ParallelFloatBound {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize() * 0.5f; i++) {
            out.set(i, out.get(i) + in.get(i));
        }
    }
}
