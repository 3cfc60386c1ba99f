// Shift long high half masked.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

public class ShiftLongHighHalfMasked {
    public static void compute(LongArray in, LongArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            long s = in.get(i) - 100;
            out.set(i, (s >>> 32) & 0xFFFFFFFFL);
        }
    }
}
