// GammaQuantise, repaired.
import static java.lang.Math.*;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class GammaQuantiseFixed {
    private static final float GAMMA = 2.2f;

    private static float encode(float linear) {
        return (float) pow(abs(linear) / 256f, 1 / GAMMA);
    }

    private static int quantise(float level) {
        return (int) (level * 255f + 0.5f);
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, quantise(encode(in.get(i))));
        }
    }
}
