// Escape time with the counter as the loop's index.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class MandelbrotBreak {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float cx = in.get(i) / 64f + 0.3f, x = 0, y = 0;
            int n;
            for (n = 0; n < 500; n++) {
                if (x * x + y * y > 4f) break;
                float t = x * x - y * y + cx;
                y = 2 * x * y + 0.6f;
                x = t;
            }
            out.set(i, n);
        }
    }
}
