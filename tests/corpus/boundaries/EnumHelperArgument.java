// Enum helper argument.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class EnumHelperArgument {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            out.set(i, pick(Mode.HIGH, v));
        }
    }

    static int pick(Mode mode, int v) {
        return mode == Mode.HIGH ? v : 0;
    }

    static final Mode FIRST = Mode.LOW;

    enum Mode { LOW, HIGH }
}
