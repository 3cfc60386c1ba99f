// An array of vectors inside a kernel.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.vectors.Float2;

public class TriangleCorners {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float v = in.get(i);
            Float2[] corners = {new Float2(v, 0), new Float2(0, v), new Float2(v, v)};
            out.set(i, corners[i % 3].getX());
        }
    }
}
