// The nearest of a few centroids, kept in locals.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class KMeansAssign {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int best = -1;
            float least = Float.POSITIVE_INFINITY;
            for (int c = 0; c < 256; c += 37) {
                float d = TornadoMath.abs(in.get(c) - in.get(i));
                if (d < least) {
                    least = d;
                    best = c;
                }
            }
            out.set(i, best);
        }
    }
}
