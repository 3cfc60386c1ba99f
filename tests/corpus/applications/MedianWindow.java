// A median filter that calls Arrays.sort.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class MedianWindow {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 1; i < in.getSize() - 1; i++) {
            float[] w = {in.get(i + 1), in.get(i - 1), in.get(i)};
            java.util.Arrays.sort(w);
            out.set(i, w[1]);
        }
    }
}
