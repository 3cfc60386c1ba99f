// Break between two updates.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class BreakBetweenTwoUpdates {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int r = 0;
            for (int d = 2; d < v % 9 + 3; d++) {
                r += d;
                if (v % d == 0) {
                    break;
                }
                r += 100;
            }
            out.set(i, r);
        }
    }
}
