// Integer.rotateLeft on mixed words.
import static java.lang.Integer.rotateLeft;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ChaChaQuarter {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int a = 0x61707865 * in.get(i), d = 0x9b05688c ^ a;
            d = rotateLeft(d, 7);
            out.set(i, a + d);
        }
    }
}
