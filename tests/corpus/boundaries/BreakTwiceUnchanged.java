// Break twice unchanged.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class BreakTwiceUnchanged {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int r = 0;
            for (int d = 2; d < v; d++) {
                if (v % d == 0) {
                    break;
                }
                if (d * d > v) {
                    break;
                }
                r += d;
            }
            out.set(i, r);
        }
    }
}
