// Switch one shared label.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class SwitchOneSharedLabel {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int r = switch (v % 12) {
                case 0, 1 -> v * 3;
                case 2 -> v + 9;
                default -> 0;
            };
            out.set(i, r);
        }
    }
}
