// Parallel step from size.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ParallelStepFromSize {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i += in.getSize() / 128) {
            out.set(i, out.get(i) + in.get(i));
        }
    }
}
