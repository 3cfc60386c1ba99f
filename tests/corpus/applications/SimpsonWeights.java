// A private table of weights.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class SimpsonWeights {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            final float[] weights = {1, 4, 2, 4, 1};
            float sum = 0;
            int k = 0;
            for (float w : weights) {
                sum += w * in.get((i + k++) % 256);
            }
            out.set(i, sum / 3);
        }
    }
}
