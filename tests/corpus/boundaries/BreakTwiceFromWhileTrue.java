// Break twice from while true.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class BreakTwiceFromWhileTrue {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int r;
            int d = 2;
            while (true) {
                if (d * d > v) {
                    r = -1;
                    break;
                }
                if (v % d == 0) {
                    r = d;
                    break;
                }
                d++;
            }
            out.set(i, r);
        }
    }
}
