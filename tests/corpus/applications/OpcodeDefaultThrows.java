// An interpreter whose default arm throws.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class OpcodeDefaultThrows {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int r = switch (v % 3) {
                case 0 -> v + 1;
                case 1 -> v * 3;
                case 2 -> v - 7;
                default -> throw new IllegalStateException();
            };
            out.set(i, r);
        }
    }
}
