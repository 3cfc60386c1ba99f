// Booleans everywhere but in the task's signature.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class BooleanHelpers {
    static int pick(boolean signed, int constant, int register) {
        return signed ? -constant : register;
    }

    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            boolean local = in.get(i) > 9, global = (i & 1) == 0;
            int kernel = pick(local ^ global, i, 4);
            int unsigned = kernel & 0xFF;
            out.set(i, unsigned);
        }
    }
}
