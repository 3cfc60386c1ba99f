// Parallel start outer step inner.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ParallelStartOuterStepInner {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int r = 1; r < 16; r++) {
            for (@Parallel int c = 0; c < 16; c += 2) {
                out.set(r * 16 + c, out.get(r * 16 + c) + 1);
            }
        }
    }
}
