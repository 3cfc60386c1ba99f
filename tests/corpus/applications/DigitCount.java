// Counts digits through String.valueOf.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class DigitCount {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int digits = String.valueOf(in.get(i)).length();
            out.set(i, digits);
        }
    }
}
