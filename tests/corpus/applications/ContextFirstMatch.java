// A context kernel that stores and returns from its loop.
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ContextFirstMatch {
    public static void compute(KernelContext ctx, IntArray in, IntArray out) {
        int g = ctx.globalIdx;
        if (g >= in.getSize()) return;
        for (int k = 0; k < in.getSize(); k++) {
            if (in.get(k) > in.get(g)) {
                out.set(g, out.get(g) + k);
                return;
            }
        }
    }

    public static void reference(IntArray in, IntArray out) {
        for (int i = 0; i < in.getSize(); i++) {
            out.set(i, i == 255 ? 0 : i + 1);
        }
    }
}
