// Reduce bound size in local.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.annotations.Reduce;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ReduceBoundSizeInLocal {
    public static void compute(IntArray in, @Reduce IntArray out) {
        int n = in.getSize();
        for (@Parallel int i = 0; i < n; i++) {
            out.set(0, out.get(0) + in.get(i));
        }
    }
}
