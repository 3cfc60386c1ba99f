// Jump break block.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class JumpBreakBlock {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int r = 1;
            done: {
                if (v % 3 == 0) {
                    break done;
                }
                r += v;
                if (v % 5 == 0) {
                    break done;
                }
                r *= 2;
            }
            out.set(i, r);
        }
    }
}
