// Loop do while starts with if.
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class LoopDoWhileStartsWithIf {
    public static void compute(KernelContext context, IntArray in, IntArray out) {
        int i = context.globalIdx;
        int v = in.get(i);
        int k = 0;
        int r = 0;
        do {
            if ((v + k) % 3 == 0) {
                r += in.get(k);
            }
            k++;
        } while (k < v % 9);
        out.set(i, r);
    }

    static void one(int i, IntArray in, IntArray out) {
        int v = in.get(i);
        int k = 0;
        int r = 0;
        do {
            if ((v + k) % 3 == 0) {
                r += in.get(k);
            }
            k++;
        } while (k < v % 9);
        out.set(i, r);
    }

    public static void reference(IntArray in, IntArray out) {
        for (int i = 0; i < 256; i++) {
            one(i, in, out);
        }
    }
}
