// New array boolean.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class NewArrayBoolean {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            boolean[] t = new boolean[2];
            t[0] = v > 9;
            t[1] = v > 99;
            out.set(i, t[v & 1] ? 1 : 2);
        }
    }
}
