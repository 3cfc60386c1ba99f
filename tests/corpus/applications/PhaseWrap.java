// Wraps a phase with %= on a float.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class PhaseWrap {
    private static final float TWO_PI = (float) (2 * Math.PI);

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            var phase = in.get(i) * 0.37f;
            phase %= TWO_PI;
            out.set(i, TornadoMath.sin(phase));
        }
    }
}
