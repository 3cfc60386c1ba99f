// Static final array length.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class StaticFinalArrayLength {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            out.set(i, v + TABLE.length);
        }
    }

    static final int[] TABLE = { 1, 2, 3 };
}
