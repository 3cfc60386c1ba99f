// TemporaryNativeArray, repaired.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class TemporaryNativeArrayFixed {
    static float spread(float v) {
        float[] t = {v, 2 * v};
        return t[1] - t[0];
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, spread(in.get(i)));
        }
    }
}
