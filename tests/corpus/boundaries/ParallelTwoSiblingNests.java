// Parallel two sibling nests.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ParallelTwoSiblingNests {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int r = 0; r < 8; r++) {
            for (@Parallel int c = 0; c < 16; c++) {
                out.set(0 + r * 16 + c, out.get(0 + r * 16 + c) + 1);
            }
        }
        for (@Parallel int r = 0; r < 8; r++) {
            for (@Parallel int c = 0; c < 16; c++) {
                out.set(128 + r * 16 + c, out.get(128 + r * 16 + c) + 1);
            }
        }
    }
}
