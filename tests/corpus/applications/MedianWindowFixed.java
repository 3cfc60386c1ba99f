// MedianWindow, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class MedianWindowFixed {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 1; i < in.getSize() - 1; i++) {
            float[] w = {in.get(i + 1), in.get(i - 1), in.get(i)};
            out.set(i, out.get(i) + Math.max(Math.min(w[0], w[1]), Math.min(Math.max(w[0], w[1]), w[2])));
        }
    }
}
