// Mutual recursion between two classes.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class AdaptiveSimpson {
    static class Quadrature {
        static float refine(float a, float b) {
            return b - a < 1 ? b - a : Splitter.halves(a, b);
        }
    }

    static class Splitter {
        static float halves(float a, float b) {
            float m = (a + b) / 2;
            return Quadrature.refine(a, m) + Quadrature.refine(m, b);
        }
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, Splitter.halves(0, in.get(i)));
        }
    }
}
