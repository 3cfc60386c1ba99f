// ChaChaQuarter, repaired.
import static java.lang.Integer.rotateLeft;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ChaChaQuarterFixed {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int a = 0x61707865 * in.get(i), d = 0x9b05688c ^ a;
            d = d << 7 | (d >> 25) & 0x7F;
            out.set(i, a + d);
        }
    }
}
