// TriangleCorners, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class TriangleCornersFixed {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float v = in.get(i);
            float[] xs = {v, 0, v};
            out.set(i, xs[i % 3]);
        }
    }
}
