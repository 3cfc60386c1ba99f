// Throw in switch default.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ThrowInSwitchDefault {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int r = switch (v % 2) {
                case 0 -> 5;
                case 1 -> 9;
                default -> throw new IllegalStateException();
            };
            out.set(i, r);
        }
    }
}
