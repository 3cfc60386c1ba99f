// MergeEitherSide, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class MergeEitherSideFixed {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int a = in.get(i) & 63, b = i & 15, steps = 0;
            while (a > 0 | b > 0) {
                a >>= 1;
                b--;
                steps++;
            }
            out.set(i, steps);
        }
    }
}
