// Vector best of loop.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.vectors.Float4;

public class VectorBestOfLoop {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float v = in.get(i);
            Float4 a = new Float4(v, 1, 2, 3);
            for (int k = 0; k < (int) v % 9; k++) {
                Float4 b = new Float4(in.get(k) * 50, k, 0, 0);
                if (b.getX() > a.getX()) {
                    a = b;
                }
            }
            out.set(i, a.getY());
        }
    }
}
