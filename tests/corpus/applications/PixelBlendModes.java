// Integer blending with a mode that folds away.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class PixelBlendModes {
    enum Mode {
        ADD, MULTIPLY
    }

    static int blend(Mode mode, int a, int b) {
        return mode == Mode.ADD ? Math.min(255, a + b) : a * b / 255;
    }

    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, blend(Mode.MULTIPLY, in.get(i) & 255, i));
        }
    }
}
