// Break replaced by condition.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class BreakReplacedByCondition {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int r = -1;
            for (int d = 2; d < v && r < 0; d++) {
                if (v % d == 0) {
                    r = d;
                }
            }
            out.set(i, r);
        }
    }
}
