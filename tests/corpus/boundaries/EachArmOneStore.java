import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class EachArmOneStore {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int a = 1;
            if (v > 90) {
                for (int k = 0; k < (v & 7) + 1; k++) {
                    a += in.get(k);
                }
            } else {
                for (int k = 0; k < (v & 7) + 1; k++) {
                    a += in.get(k);
                }
                a += v;
                out.set(i, 2);
            }
            out.set(i, out.get(i) + a);
        }
    }
}
