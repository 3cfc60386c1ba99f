// Shift byte lanes unrolled.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ShiftByteLanesUnrolled {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int s = in.get(i) - 100;
            int sum = 0;
            for (int k = 0; k < 4; k++) {
                sum += (s >>> (8 * k)) & 0xFF;
            }
            out.set(i, sum);
        }
    }
}
