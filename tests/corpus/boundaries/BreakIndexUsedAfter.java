// Break index used after.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class BreakIndexUsedAfter {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int d;
            for (d = 2; d < v; d++) {
                if (v % d == 0) {
                    break;
                }
            }
            out.set(i, d);
        }
    }
}
