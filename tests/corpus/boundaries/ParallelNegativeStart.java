// Parallel negative start.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ParallelNegativeStart {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = -4; i < 200; i++) {
            out.set(i + 8, out.get(i + 8) + 1);
        }
    }
}
