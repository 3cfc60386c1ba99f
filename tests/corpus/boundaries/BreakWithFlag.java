// Break with flag.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class BreakWithFlag {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            boolean prime = true;
            for (int d = 2; d < v; d++) {
                if (v % d == 0) {
                    prime = false;
                    break;
                }
            }
            out.set(i, prime ? 7 : 3);
        }
    }
}
