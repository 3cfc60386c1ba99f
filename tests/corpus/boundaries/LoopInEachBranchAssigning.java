// Loop in each branch assigning.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class LoopInEachBranchAssigning {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int r = 5;
            if (v > 100) {
                for (int k = 0; k < v % 7; k++) {
                    r += k;
                }
            } else {
                for (int k = 0; k < v % 5; k++) {
                    r *= 2;
                }
            }
            out.set(i, r);
        }
    }
}
