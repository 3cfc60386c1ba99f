import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ShortCircuitArmBreaks {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int a = 1;
            for (int t = 0; t < (v & 3) + 1; t++) {
                if ((v & 4) == 0 && t > 1) {
                    break;
                }
                for (int k = 0; k < (v & 7) + 1; k++) {
                    a += in.get(k);
                }
            }
            out.set(i, a);
        }
    }
}
