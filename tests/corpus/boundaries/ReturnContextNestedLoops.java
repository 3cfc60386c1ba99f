// Return context nested loops.
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ReturnContextNestedLoops {
    public static void compute(KernelContext context, IntArray in, IntArray out) {
        int i = context.globalIdx;
        int v = in.get(i);
        out.set(i, 0);
        for (int a = 2; a < v; a++) {
            for (int b = 2; b <= a; b++) {
                if (a * b == v) {
                    out.set(i, a);
                    return;
                }
            }
        }
    }

    static void one(int i, IntArray in, IntArray out) {
        int v = in.get(i);
        out.set(i, 0);
        for (int a = 2; a < v; a++) {
            for (int b = 2; b <= a; b++) {
                if (a * b == v) {
                    out.set(i, a);
                    return;
                }
            }
        }
    }

    public static void reference(IntArray in, IntArray out) {
        for (int i = 0; i < 256; i++) {
            one(i, in, out);
        }
    }
}
