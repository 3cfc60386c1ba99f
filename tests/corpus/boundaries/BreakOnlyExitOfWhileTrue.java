// Break only exit of while true.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class BreakOnlyExitOfWhileTrue {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int r = -1;
            int d = 2;
            while (true) {
                if (d * d > v) {
                    r = d * 3;
                    break;
                }
                d++;
            }
            out.set(i, r);
        }
    }
}
