// Float infinity in max.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class FloatInfinityInMax {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float v = in.get(i);
            out.set(i, Math.max(v, Float.NEGATIVE_INFINITY));
        }
    }
}
