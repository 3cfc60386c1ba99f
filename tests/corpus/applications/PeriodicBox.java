// Periodic boundaries with a double remainder.
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

public class PeriodicBox {
    private static final double BOX = 12.5;

    static double wrap(double x) {
        return ((x % BOX) + BOX) % BOX;
    }

    public static void compute(KernelContext ctx, DoubleArray in, DoubleArray out) {
        int atom = ctx.globalIdx;
        out.set(atom, wrap(in.get(atom) * 0.31));
    }

    public static void reference(DoubleArray in, DoubleArray out) {
        for (int i = 0; i < in.getSize(); i++) {
            out.set(i, wrap(in.get(i) * 0.31));
        }
    }
}
