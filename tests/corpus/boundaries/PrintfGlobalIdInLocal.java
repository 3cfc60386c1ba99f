// Printf global id in local.
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.exceptions.Debug;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class PrintfGlobalIdInLocal {
    public static void compute(KernelContext context, IntArray in, IntArray out) {
        int i = context.globalIdx;
        int v = in.get(i);
        if (i == 0) {
            Debug.printf("%d %d\n", i, v);
        }
        out.set(i, v);
    }

    public static void reference(IntArray in, IntArray out) {
        for (int i = 0; i < 256; i++) {
            out.set(i, in.get(i));
        }
    }
}
