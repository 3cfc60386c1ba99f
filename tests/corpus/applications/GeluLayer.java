// GELU with tanh, beside host code that prints.
import java.util.Locale;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class GeluLayer {
    static float gelu(float x) {
        return 0.5f * x * (1 + TornadoMath.tanh(0.7978846f * (x + 0.044715f * x * x * x)));
    }

    static void show(FloatArray values) {
        for (float v : values.toHeapArray()) {
            System.out.printf(Locale.ROOT, "%.2f%n", v % 1f);
        }
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, gelu(in.get(i) / 64 - 2));
        }
    }
}
