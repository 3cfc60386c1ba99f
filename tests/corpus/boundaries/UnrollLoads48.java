// Unroll loads48.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class UnrollLoads48 {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int r = -1;
            for (int d = 0; d < 48; d++) {
                if (in.get(d) * in.get(d + 1) + in.get(d + 2) > v * 90) {
                    r = d;
                    break;
                }
            }
            out.set(i, r);
        }
    }
}
