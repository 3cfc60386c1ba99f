// A grid-stride loop in a context kernel.
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class GridStrideScale {
    public static void compute(KernelContext ctx, FloatArray in, FloatArray out) {
        for (int i = ctx.globalIdx; i < in.getSize(); i += ctx.globalGroupSizeX) {
            out.set(i, in.get(i) * 3);
        }
    }

    public static void reference(FloatArray in, FloatArray out) {
        for (int i = 0; i < in.getSize(); i++) {
            out.set(i, in.get(i) * 3);
        }
    }
}
