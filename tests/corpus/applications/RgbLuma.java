// Unsigned shifts whose masks drop the sign.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class RgbLuma {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int p = 0xFF000000 | in.get(i) * 0x010203;
            int r = p >>> 16 & 0xff, g = p >>> 8 & 0xff, b = p >>> 0 & 0xff;
            out.set(i, (77 * r + 150 * g + 29 * b) >>> 8);
        }
    }
}
