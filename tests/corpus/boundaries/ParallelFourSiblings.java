// Parallel four siblings.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ParallelFourSiblings {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < 64; i++) {
            out.set(0 + i, out.get(0 + i) + 1);
        }
        for (@Parallel int i = 0; i < 64; i++) {
            out.set(64 + i, out.get(64 + i) + 2);
        }
        for (@Parallel int i = 0; i < 64; i++) {
            out.set(128 + i, out.get(128 + i) + 3);
        }
        for (@Parallel int i = 0; i < 64; i++) {
            out.set(192 + i, out.get(192 + i) + 4);
        }
    }
}
