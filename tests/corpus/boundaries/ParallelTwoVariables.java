// Parallel two variables.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ParallelTwoVariables {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0, j = 255; i < in.getSize(); i++, j--) {
            out.set(i, in.get(j));
        }
    }
}
