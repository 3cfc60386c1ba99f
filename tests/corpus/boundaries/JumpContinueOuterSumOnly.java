// Jump continue outer sum only.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class JumpContinueOuterSumOnly {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int r = 0;
            outer: for (int a = 1; a < v % 9; a++) {
                for (int b = 1; b < a; b++) {
                    if (v % b == 1) {
                        continue outer;
                    }
                    r += b;
                }
            }
            out.set(i, r);
        }
    }
}
