// Vector lane unrolled.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.vectors.Float4;

public class VectorLaneUnrolled {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float v = in.get(i);
            Float4 a = new Float4(v, 1, 2, 3);
            float sum = 0;
            for (int k = 0; k < 4; k++) {
                sum += a.get(k);
            }
            out.set(i, sum);
        }
    }
}
