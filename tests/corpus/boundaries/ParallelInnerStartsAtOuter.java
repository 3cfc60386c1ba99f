// Parallel inner starts at outer.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ParallelInnerStartsAtOuter {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int r = 0; r < 16; r++) {
            for (@Parallel int c = r; c < 16; c++) {
                out.set(r * 16 + c, out.get(r * 16 + c) + 1);
            }
        }
    }
}
