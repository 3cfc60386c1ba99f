// Switch gap on loaded.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class SwitchGapOnLoaded {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int r;
            switch (v) {
                case 1: r = v * 2 + 1;
                break;
                case 2: r = v * 3 + 1;
                break;
                case 4: r = v * 4 + 1;
                break;
                case 5: r = v * 5 + 1;
                break;
                default: r = 0;
            }
            out.set(i, r);
        }
    }
}
