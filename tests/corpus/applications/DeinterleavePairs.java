// A step of two, and a start of one, on different loops.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class DeinterleavePairs {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int y = 1; y < 16; y++) {
            for (@Parallel int x = 0; x < 16; x += 2) {
                out.set(y * 16 + x, out.get(y * 16 + x) + in.get(y * 16 + x + 1));
            }
        }
    }
}
