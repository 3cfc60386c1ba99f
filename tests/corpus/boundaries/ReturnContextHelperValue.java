// Return context helper value.
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ReturnContextHelperValue {
    public static void compute(KernelContext context, IntArray in, IntArray out) {
        int i = context.globalIdx;
        int v = in.get(i);
        out.set(i, find(v));
    }

    static int find(int v) {
        for (int d = 2; d < v; d++) {
            if (v % d == 0) {
                return d;
            }
        }
        return -1;
    }

    static void one(int i, IntArray in, IntArray out) {
        int v = in.get(i);
        out.set(i, find(v));
    }

    public static void reference(IntArray in, IntArray out) {
        for (int i = 0; i < 256; i++) {
            one(i, in, out);
        }
    }
}
