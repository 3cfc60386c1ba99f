// Gamma correction that rounds with Math.round.
import static java.lang.Math.*;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class GammaQuantise {
    private static final float GAMMA = 2.2f;

    private static float encode(float linear) {
        return (float) pow(abs(linear) / 256f, 1 / GAMMA);
    }

    private static int quantise(float level) {
        return round(level * 255f);
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, quantise(encode(in.get(i))));
        }
    }
}
