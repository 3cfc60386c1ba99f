// New array size index.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class NewArraySizeIndex {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int[] t = new int[i + 64];
            for (int k = 0; k < 4; k++) {
                t[k] = v + k;
            }
            out.set(i, t[v & 3]);
        }
    }
}
