// Nested loops on digits.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class DigitalRoot {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int n = in.get(i) * in.get(i);
            while (n > 9) {
                int sum = 0;
                do {
                    sum += n % 10;
                    n /= 10;
                } while (n > 0);
                n = sum;
            }
            out.set(i, n);
        }
    }
}
