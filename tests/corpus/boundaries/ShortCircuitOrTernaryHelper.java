import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ShortCircuitOrTernaryHelper {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int a = 1;
            out.set(i, (v & 1) == 0 || i > 200 ? f(in, v) : -v);
        }
    }

    static int f(IntArray in, int v) {
        int a = 1;
        for (int k = 0; k < (v & 7) + 1; k++) {
            a += in.get(k);
        }
        return a;
    }
}
