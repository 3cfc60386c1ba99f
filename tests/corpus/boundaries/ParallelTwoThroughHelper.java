// Parallel two through helper.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ParallelTwoThroughHelper {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int r = 0; r < 16; r++) {
            fill(out, r);
        }
    }

    static void fill(IntArray out, int r) {
        for (@Parallel int c = 0; c < 16; c++) {
            out.set(r * 16 + c, r + c);
        }
    }
}
