// Shift to byte.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ShiftToByte {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int s = in.get(i) - 100;
            out.set(i, (byte) (s >>> 24));
        }
    }
}
