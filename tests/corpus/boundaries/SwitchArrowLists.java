// Switch arrow lists.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class SwitchArrowLists {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int r = switch (v % 8) {
                case 0, 1, 2 -> v * 3;
                case 3, 4, 5 -> v + 9;
                default -> 0;
            };
            out.set(i, r);
        }
    }
}
