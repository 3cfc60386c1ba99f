// Parallel second counter.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ParallelSecondCounter {
    public static void compute(IntArray in, IntArray out) {
        int j = 255;
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, in.get(j));
            j--;
        }
    }
}
