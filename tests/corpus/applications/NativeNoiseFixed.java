// NativeNoise, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class NativeNoiseFixed {
    static float noise(float x) {
        return TornadoMath.sin(x * 0.1f);
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, noise(in.get(i)));
        }
    }
}
