// Splits three bytes into sextets.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class Base64Sextets {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int group = (in.get(i) & 0xFF) << 16 | (i & 0xFF) << 8 | 0xAB;
            out.set(i, (group >>> 18) + (group >>> 12 & 63) + (group >>> 6 & 63));
        }
    }
}
