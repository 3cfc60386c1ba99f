// Reduce update in helper.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.annotations.Reduce;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ReduceUpdateInHelper {
    public static void compute(IntArray in, @Reduce IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            add(out, in.get(i));
        }
    }

    static void add(IntArray out, int x) {
        out.set(0, out.get(0) + x);
    }
}
