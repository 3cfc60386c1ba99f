// ImpliedVolatility, repaired.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class ImpliedVolatilityFixed {
    static float solve(float target) {
        float lo = 0, hi = 32;
        while (hi - lo > 0.001f) {
            float mid = (lo + hi) / 2;
            if (mid * mid < target) {
                lo = mid;
            } else {
                hi = mid;
            }
        }
        return lo;
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, solve(in.get(i)));
        }
    }
}
