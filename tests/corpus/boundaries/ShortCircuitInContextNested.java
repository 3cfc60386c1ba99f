import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ShortCircuitInContextNested {
    public static void compute(KernelContext context, IntArray in, IntArray out) {
        int i = context.globalIdx;
        int v = in.get(i);
        int a = 1;
        if (i < 250) {
            if ((v & 1) == 0 && i > 40) {
                for (int k = 0; k < (v & 7) + 1; k++) {
                    a += in.get(k);
                }
                out.set(i, a);
            } else {
                out.set(i, -v);
            }
        }
    }

    public static void reference(IntArray in, IntArray out) {
        for (int i = 0; i < in.getSize(); i++) one(i, in, out);
    }

    static void one(int i, IntArray in, IntArray out) {
        int v = in.get(i);
        int a = 1;
        if (i < 250) {
            if ((v & 1) == 0 && i > 40) {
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
