// Api float4 normalise.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.vectors.Float4;

public class ApiFloat4Normalise {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float v = in.get(i);
            Float4 a = new Float4(v, 1, 2, 3);
            out.set(i, Float4.normalise(a).getX());
        }
    }
}
