package layers;

import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

class Kernels {
    static void copy(KernelContext context, FloatArray from, FloatArray to) {
        to.set(context.globalIdx, from.get(context.globalIdx));
    }

    static void scale(KernelContext context, FloatArray x, FloatArray weights) {
        int i = index(context);
        x.set(i, x.get(i) * weights.get(i));
    }

    static void bias(KernelContext context, FloatArray x, FloatArray out) {
        out.set(index(context), x.get(index(context)) + 3f);
    }

    private static int index(KernelContext context) {
        return context.groupIdx * 64 + context.localIdx;
    }
}
