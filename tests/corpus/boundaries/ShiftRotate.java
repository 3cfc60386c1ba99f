// Shift rotate.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ShiftRotate {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int s = in.get(i) - 100;
            out.set(i, (s << 5) | (s >>> 27));
        }
    }
}
