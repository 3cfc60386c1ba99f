// Jump break block from loop.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class JumpBreakBlockFromLoop {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int r = 0;
            done: {
                for (int a = 2; a < v; a++) {
                    if (v % a == 0) {
                        r = a;
                        break done;
                    }
                }
                r = -1;
            }
            out.set(i, r);
        }
    }
}
