// Jump innermost labelled break harmless.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class JumpInnermostLabelledBreakHarmless {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int r = 0;
            scan: for (int d = 2; d < v; d++) {
                if (v % d == 0) {
                    break scan;
                }
                r += d;
            }
            out.set(i, r);
        }
    }
}
