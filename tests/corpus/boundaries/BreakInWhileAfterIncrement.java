// Break in while after increment.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class BreakInWhileAfterIncrement {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int n = 0;
            float z = 0;
            while (n < 900) {
                z = z * z + v / 200f;
                n++;
                if (z > 2) {
                    break;
                }
            }
            out.set(i, n);
        }
    }
}
