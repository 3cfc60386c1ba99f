// A validating helper that is given only constants.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class CheckedConstantArgument {
    static int side(int cells) {
        if (cells <= 0) {
            throw new IllegalArgumentException("cells: " + cells);
        }
        return cells / 16;
    }

    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, in.get(i) * side(256));
        }
    }
}
