// Accumulates a force in a vector.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.vectors.Float3;

public class GravityVectors {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            Float3 me = new Float3(in.get(i), 1, 0), force = new Float3(0, 0, 0);
            for (int j = 0; j < in.getSize(); j++) {
                if (j == i) {
                    continue;
                }
                Float3 d = Float3.sub(new Float3(in.get(j), 0, 1), me);
                force = Float3.add(force, Float3.mult(d, 1 / (1 + Float3.dot(d, d))));
            }
            out.set(i, force.getY());
        }
    }
}
