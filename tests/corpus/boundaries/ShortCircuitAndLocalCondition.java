import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ShortCircuitAndLocalCondition {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int a = 1;
            boolean t = (v & 1) == 0 && i > 40;
            if (t) {
                for (int k = 0; k < (v & 7) + 1; k++) {
                    a += in.get(k);
                }
                out.set(i, a);
            } else {
                out.set(i, -v);
            }
        }
    }
}
