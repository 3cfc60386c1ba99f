// DigitCount, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class DigitCountFixed {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int digits = 0;
            for (int v = in.get(i); v != 0; v /= 10) {
                digits++;
            }
            out.set(i, digits);
        }
    }
}
