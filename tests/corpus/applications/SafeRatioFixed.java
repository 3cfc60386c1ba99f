// SafeRatio, repaired.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class SafeRatioFixed {
    static int ratio(int a, int b) {
        return b == 0 ? 0 : a / b;
    }

    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, ratio(5000, in.get(i) & 3));
        }
    }
}
