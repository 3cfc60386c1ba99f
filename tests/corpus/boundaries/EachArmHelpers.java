import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class EachArmHelpers {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int a = 1;
            out.set(i, v > 90 ? f(in, v) : f(in, v + 3) * 2);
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
