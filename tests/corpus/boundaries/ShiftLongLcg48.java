// Shift long lcg48.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

public class ShiftLongLcg48 {
    public static void compute(LongArray in, LongArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            long v = in.get(i);
            out.set(i, ((v * 0x5DEECE66DL + 11) & ((1L << 48) - 1)) >>> 17);
        }
    }
}
