// A loan schedule that stops once it is repaid.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class AnnuityFactor {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float balance = in.get(i) * 10;
            int months = 0;
            while (months < 360) {
                if (balance <= 0) {
                    break;
                }
                balance = balance * 1.004f - 25;
                months++;
            }
            out.set(i, months);
        }
    }
}
