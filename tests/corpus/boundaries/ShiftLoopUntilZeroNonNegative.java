// Shift loop until zero non negative.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ShiftLoopUntilZeroNonNegative {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int bits = 0;
            while (v != 0) {
                bits += v & 1;
                v >>>= 1;
            }
            out.set(i, bits);
        }
    }
}
