// Shift xorshift.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ShiftXorshift {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int x = v * 747796405;
            x ^= x << 13;
            x ^= x >>> 17;
            x ^= x << 5;
            out.set(i, x);
        }
    }
}
