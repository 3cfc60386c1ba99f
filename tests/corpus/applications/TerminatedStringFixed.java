// TerminatedString, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class TerminatedStringFixed {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            if (in.get(i) == 100) {
                continue;
            }
            out.set(i, in.get(i) + 32);
        }
    }
}
