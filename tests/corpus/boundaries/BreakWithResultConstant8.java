// Break with result constant8.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class BreakWithResultConstant8 {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int found = -1;
            for (int d = 2; d < 10; d++) {
                if (v % d == 0) {
                    found = d;
                    break;
                }
            }
            out.set(i, found);
        }
    }
}
