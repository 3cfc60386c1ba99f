// Box or null.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class BoxOrNull {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            Integer b = v > 9 ? Integer.valueOf(v) : null;
            out.set(i, b == null ? 0 : b);
        }
    }
}
