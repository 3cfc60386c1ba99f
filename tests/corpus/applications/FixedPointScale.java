// Fixed-point blending of clamped values.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class FixedPointScale {
    static int clamp(int v) {
        if (v < 0) {
            return 0;
        }
        return v > 255 ? 255 : v;
    }

    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int a = clamp(in.get(i)), w = i & 255;
            out.set(i, (a * w + 128) >>> 8);
        }
    }
}
