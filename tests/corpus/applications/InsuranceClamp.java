// Math.clamp with a bound from the data.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class InsuranceClamp {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float cap = in.get(255 - i) + 300;
            out.set(i, Math.clamp(in.get(i) * 3, 0f, cap));
        }
    }
}
