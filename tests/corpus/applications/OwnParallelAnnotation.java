// Host code under an annotation of its own named Parallel.
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class OwnParallelAnnotation {
    @interface Parallel {
    }

    static String describe(int n) {
        String s = "";
        for (@Parallel int i = n; i > 0; i--) {
            s += i;
        }
        return s;
    }

    public static void compute(KernelContext ctx, IntArray in, IntArray out) {
        out.set(ctx.globalIdx, in.get(ctx.globalIdx) * 2);
    }

    public static void reference(IntArray in, IntArray out) {
        describe(3);
        for (int i = 0; i < in.getSize(); i++) {
            out.set(i, in.get(i) * 2);
        }
    }
}
