// Reduce primitive plus equals.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.annotations.Reduce;

public class ReducePrimitivePlusEquals {
    public static void compute(int[] in, @Reduce int[] out) {
        for (@Parallel int i = 0; i < in.length; i++) {
            out[0] += in[i];
        }
    }
}
