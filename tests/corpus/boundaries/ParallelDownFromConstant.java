// Parallel down from constant.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ParallelDownFromConstant {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 255; i >= 0; i--) {
            out.set(i, out.get(i) + in.get(i));
        }
    }
}
