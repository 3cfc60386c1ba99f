// Loop either condition without short circuit.
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class LoopEitherConditionWithoutShortCircuit {
    public static void compute(KernelContext context, IntArray in, IntArray out) {
        int i = context.globalIdx;
        int v = in.get(i);
        int k = 0;
        while (k < 3 | k * k < v) {
            k++;
        }
        out.set(i, k);
    }

    static void one(int i, IntArray in, IntArray out) {
        int v = in.get(i);
        int k = 0;
        while (k < 3 | k * k < v) {
            k++;
        }
        out.set(i, k);
    }

    public static void reference(IntArray in, IntArray out) {
        for (int i = 0; i < 256; i++) {
            one(i, in, out);
        }
    }
}
