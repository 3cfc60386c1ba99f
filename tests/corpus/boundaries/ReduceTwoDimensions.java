// Reduce two dimensions.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.annotations.Reduce;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ReduceTwoDimensions {
    public static void compute(IntArray in, @Reduce IntArray out) {
        for (@Parallel int i = 0; i < 16; i++) {
            for (@Parallel int c = 0; c < 16; c++) {
                out.set(0, out.get(0) + in.get(i * 16 + c));
            }
        }
    }
}
