// Parallel data condition.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ParallelDataCondition {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize() && in.get(i) != 100; i++) {
            out.set(i, out.get(i) + in.get(i));
        }
    }
}
