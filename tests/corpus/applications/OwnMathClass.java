// A class of the program's own that is named Math.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class OwnMathClass {
    static final class Math {
        static int abs(int v) {
            return v < 0 ? -v : v;
        }
        static float floor(float v) {
            return (int) v;
        }
        static int round(float v) {
            return (int) (v + 0.5f);
        }
        static float random() {
            return 0.5f;
        }
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, Math.abs(Math.round(in.get(i))) + Math.floor(in.get(i) * Math.random()));
        }
    }
}
