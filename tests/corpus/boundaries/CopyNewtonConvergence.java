// Copy newton convergence.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class CopyNewtonConvergence {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float v = in.get(i);
            float x = v;
            float old = 0;
            while (Math.abs(x - old) > 1e-4f) {
                old = x;
                x = (x + v / x) / 2;
            }
            out.set(i, x);
        }
    }
}
