// GaussianTaps, repaired.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class GaussianTapsFixed {
    interface Taps {
        float[] WEIGHTS = {0.25f, 0.5f, 0.25f};
        int RADIUS = 1;
    }

    public static void compute(FloatArray in, FloatArray out) {
        float[] weights = {0.25f, 0.5f, 0.25f};
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float sum = 0;
            for (int k = -Taps.RADIUS; k <= Taps.RADIUS; k++) {
                int j = Math.max(0, Math.min(in.getSize() - 1, i + k));
                sum += in.get(j) * weights[k + Taps.RADIUS];
            }
            out.set(i, sum);
        }
    }
}
