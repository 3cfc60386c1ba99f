// Parallel start0 step3.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ParallelStart0Step3 {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i += 3) {
            out.set(i, out.get(i) + in.get(i));
        }
    }
}
