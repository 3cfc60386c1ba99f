// Reduce primitive bound in local.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.annotations.Reduce;

public class ReducePrimitiveBoundInLocal {
    public static void compute(int[] in, @Reduce int[] out) {
        int n = in.length;
        for (@Parallel int i = 0; i < n; i++) {
            out[0] += in[i];
        }
    }
}
