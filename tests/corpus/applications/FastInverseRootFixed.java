// FastInverseRoot, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class FastInverseRootFixed {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float x = in.get(i) * in.get(i) + 1;
            float y = 1 / TornadoMath.sqrt(x);
            out.set(i, y * (1.5f - 0.5f * x * y * y));
        }
    }
}
