import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class EachArmOtherLocals {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int a = 1;
            int b = 2;
            if (v > 90) {
                for (int k = 0; k < (v & 7) + 1; k++) {
                    a += in.get(k);
                }
            } else {
                for (int k = 0; k < (v & 3); k++) {
                    b += in.get(k);
                }
            }
            out.set(i, a * 31 + b);
        }
    }
}
