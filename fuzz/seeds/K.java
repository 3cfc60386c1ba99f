import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.*;
import uk.ac.manchester.tornado.api.types.matrix.Matrix2DFloat;

class K {
    static void scale(FloatArray in, IntArray at, Matrix2DFloat out, int n, float by) {
        for (@Parallel int i = 0; i < n; i++) {
            out.set(i / 4, i % 4, in.get(at.get(i)) * by % 2);
        }
    }

    static void turn(KernelContext context, int[] data, long step) {
        int[] tile = context.allocateIntLocalArray(8);
        tile[context.localIdx] = data[context.globalIdx];
        data[context.globalIdx] = tile[(int) ((context.localIdx + step) % 8)];
    }
}
