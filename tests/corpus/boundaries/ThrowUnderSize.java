// Throw under size.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ThrowUnderSize {
    public static void compute(IntArray in, IntArray out) {
        if (in.getSize() != out.getSize()) {
            throw new IllegalArgumentException();
        }
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            out.set(i, v);
        }
    }
}
