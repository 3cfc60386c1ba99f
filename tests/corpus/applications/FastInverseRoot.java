// The bit trick for an inverse square root.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class FastInverseRoot {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float x = in.get(i) * in.get(i) + 1;
            int bits = Float.floatToIntBits(x);
            float y = Float.intBitsToFloat(0x5f3759df - (bits >> 1));
            out.set(i, y * (1.5f - 0.5f * x * y * y));
        }
    }
}
