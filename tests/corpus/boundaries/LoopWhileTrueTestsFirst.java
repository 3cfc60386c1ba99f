// Loop while true tests first.
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class LoopWhileTrueTestsFirst {
    public static void compute(KernelContext context, IntArray in, IntArray out) {
        int i = context.globalIdx;
        int v = in.get(i);
        int x = v;
        int steps = 0;
        while (true) {
            if (x == 1) {
                break;
            }
            if (x % 2 == 0) {
                x = x >> 1;
            } else {
                x = 3 * x + 1;
            }
            steps++;
        }
        out.set(i, steps);
    }

    static void one(int i, IntArray in, IntArray out) {
        int v = in.get(i);
        int x = v;
        int steps = 0;
        while (true) {
            if (x == 1) {
                break;
            }
            if (x % 2 == 0) {
                x = x >> 1;
            } else {
                x = 3 * x + 1;
            }
            steps++;
        }
        out.set(i, steps);
    }

    public static void reference(IntArray in, IntArray out) {
        for (int i = 0; i < 256; i++) {
            one(i, in, out);
        }
    }
}
