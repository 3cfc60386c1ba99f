// JuliaEscape, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class JuliaEscapeFixed {
    static int escape(float x, float y, int limit) {
        int n = 0;
        while (n < limit && x * x + y * y <= 4) {
            float t = x * x - y * y - 0.4f;
            y = 2 * x * y + 0.1f;
            x = t;
            n++;
        }
        return n;
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, escape(in.get(i) / 100f, 0.5f, 200));
        }
    }
}
