// Shift under sign guard.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ShiftUnderSignGuard {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int s = in.get(i) - 100;
            if (s >= 0) {
                out.set(i, s >>> 2);
            } else {
                out.set(i, 0);
            }
        }
    }
}
