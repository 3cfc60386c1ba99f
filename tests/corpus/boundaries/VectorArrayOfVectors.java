// Vector array of vectors.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.vectors.Float4;

public class VectorArrayOfVectors {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float v = in.get(i);
            Float4 a = new Float4(v, 1, 2, 3);
            Float4[] t = { a, new Float4(4, 5, 6, 7) };
            out.set(i, t[i & 1].getX());
        }
    }
}
