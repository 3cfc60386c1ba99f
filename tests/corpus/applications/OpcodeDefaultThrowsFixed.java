// OpcodeDefaultThrows, repaired.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class OpcodeDefaultThrowsFixed {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int r = switch (v % 3) {
                case 0 -> v + 1;
                case 1 -> v * 3;
                case 2 -> v - 7;
                default -> 0;
            };
            out.set(i, r);
        }
    }
}
