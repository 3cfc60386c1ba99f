// A solver that returns from its loop on convergence.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class ImpliedVolatility {
    static float solve(float target) {
        float lo = 0, hi = 32;
        for (int round = 0; round < 100; round++) {
            float mid = (lo + hi) / 2;
            float error = mid * mid - target;
            if (Math.abs(error) < 0.01f) {
                return mid;
            }
            if (error < 0) {
                lo = mid;
            } else {
                hi = mid;
            }
        }
        return -1;
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, solve(in.get(i)));
        }
    }
}
