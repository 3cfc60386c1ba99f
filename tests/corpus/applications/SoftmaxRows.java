// Softmax seeded with negative infinity.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class SoftmaxRows {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int row = 0; row < 4; row++) {
            float top = Float.NEGATIVE_INFINITY;
            for (int c = 0; c < 64; c++) {
                top = Math.max(top, in.get(row * 64 + c));
            }
            float sum = 0;
            for (int c = 0; c < 64; c++) {
                sum += (float) Math.exp(in.get(row * 64 + c) - top);
            }
            for (int c = 0; c < 64; c++) {
                out.set(row * 64 + c, TornadoMath.exp(in.get(row * 64 + c) - top) / sum);
            }
        }
    }
}
