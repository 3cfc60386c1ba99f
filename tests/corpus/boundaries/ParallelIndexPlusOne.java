// Parallel index plus one.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ParallelIndexPlusOne {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i + 1 < in.getSize(); i++) {
            out.set(i, out.get(i) + in.get(i));
        }
    }
}
