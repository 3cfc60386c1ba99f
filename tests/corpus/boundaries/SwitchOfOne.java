// Switch of one.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class SwitchOfOne {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int r;
            switch (v % 4) {
                case 1: r = v * 3;
                break;
                default: r = 0;
            }
            out.set(i, r);
        }
    }
}
