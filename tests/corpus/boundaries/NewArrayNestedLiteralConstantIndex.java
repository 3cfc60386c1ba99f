// New array nested literal constant index.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class NewArrayNestedLiteralConstantIndex {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int[][] t = { { v, 1 }, { 2, 3 } };
            out.set(i, t[0][0] + t[1][1]);
        }
    }
}
