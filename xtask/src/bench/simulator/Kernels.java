import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

class Kernels {
    /** The same as product.cl. */
    static void product(KernelContext context, FloatArray a, FloatArray b, FloatArray out, int n) {
        float[] as = context.allocateFloatLocalArray(16 * 16);
        float[] bs = context.allocateFloatLocalArray(16 * 16);
        int x = context.localIdx, y = context.localIdy, column = context.globalIdx, row = context.globalIdy;
        float sum = 0;
        for (int t = 0; t < n; t += 16) {
            as[y * 16 + x] = a.get(row * n + t + x);
            bs[y * 16 + x] = b.get((t + y) * n + column);
            context.localBarrier();
            for (int k = 0; k < 16; k++) {
                sum += as[y * 16 + k] * bs[k * 16 + x];
            }
            context.localBarrier();
        }
        out.set(row * n + column, sum);
    }

    static void sum(FloatArray a, FloatArray b, FloatArray out) {
        for (@Parallel int i = 0; i < out.getSize(); i++) {
            out.set(i, a.get(i) + b.get(i));
        }
    }
}
