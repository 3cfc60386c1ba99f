// Parallel start1 step2.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ParallelStart1Step2 {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 1; i < in.getSize(); i += 2) {
            out.set(i, out.get(i) + in.get(i));
        }
    }
}
