// Stops a parallel loop at a sentinel.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class TerminatedString {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            if (in.get(i) == 100) {
                break;
            }
            out.set(i, in.get(i) + 32);
        }
    }
}
