// Break search over loads.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class BreakSearchOverLoads {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int r = -1;
            for (int d = 0; d < in.getSize(); d++) {
                if (in.get(d) == v * 2) {
                    r = d;
                    break;
                }
            }
            out.set(i, r);
        }
    }
}
