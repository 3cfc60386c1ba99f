// Return value from loop constant16.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ReturnValueFromLoopConstant16 {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            out.set(i, find(in, v));
        }
    }

    static int find(IntArray in, int v) {
        for (int d = 2; d < 18; d++) {
            if (v % d == 0) {
                return d;
            }
        }
        return -1;
    }
}
