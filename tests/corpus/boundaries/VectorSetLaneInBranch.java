// Vector set lane in branch.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.vectors.Float4;

public class VectorSetLaneInBranch {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float v = in.get(i);
            Float4 a = new Float4(v, 1, 2, 3);
            if (v > 9) {
                a.setY(v);
            }
            out.set(i, a.getY());
        }
    }
}
