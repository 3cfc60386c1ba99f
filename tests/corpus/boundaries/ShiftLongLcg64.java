// Shift long lcg64.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

public class ShiftLongLcg64 {
    public static void compute(LongArray in, LongArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            long v = in.get(i);
            out.set(i, (v * 6364136223846793005L + 1) >>> 33);
        }
    }
}
