// A blur whose weights are a static table in an interface.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class GaussianTaps {
    interface Taps {
        float[] WEIGHTS = {0.25f, 0.5f, 0.25f};
        int RADIUS = 1;
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float sum = 0;
            for (int k = -Taps.RADIUS; k <= Taps.RADIUS; k++) {
                int j = Math.max(0, Math.min(in.getSize() - 1, i + k));
                sum += in.get(j) * Taps.WEIGHTS[k + Taps.RADIUS];
            }
            out.set(i, sum);
        }
    }
}
