// Throw folded by constant argument.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ThrowFoldedByConstantArgument {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            out.set(i, v + checked(3));
        }
    }

    static int checked(int x) {
        if (x < 0) {
            throw new IllegalArgumentException();
        }
        return x;
    }
}
