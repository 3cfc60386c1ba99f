// An escape-time helper that returns its counter from the loop.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class JuliaEscape {
    static int escape(float x, float y, int limit) {
        for (int n = 0; n < limit; n++) {
            float t = x * x - y * y - 0.4f;
            y = 2 * x * y + 0.1f;
            x = t;
            if (x * x + y * y > 4) {
                return n;
            }
        }
        return 0;
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, escape(in.get(i) / 100f, 0.5f, 200));
        }
    }
}
