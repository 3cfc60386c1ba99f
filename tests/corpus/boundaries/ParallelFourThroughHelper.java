// Parallel four through helper.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ParallelFourThroughHelper {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int a = 0; a < 4; a++) {
            for (@Parallel int b = 0; b < 4; b++) {
                fill(out, a, b);
            }
        }
    }

    static void fill(IntArray out, int a, int b) {
        for (@Parallel int c = 0; c < 4; c++) {
            for (@Parallel int d = 0; d < 4; d++) {
                out.set(a * 64 + b * 16 + c * 4 + d, 1);
            }
        }
    }
}
