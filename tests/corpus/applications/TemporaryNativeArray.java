// Allocates a FloatArray in a helper.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class TemporaryNativeArray {
    static float spread(float v) {
        FloatArray t = new FloatArray(2);
        t.set(0, v);
        t.set(1, 2 * v);
        return t.get(1) - t.get(0);
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, spread(in.get(i)));
        }
    }
}
