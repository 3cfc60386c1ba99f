// Unpacks four-bit weights from bytes.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class NibbleUnpack {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            byte packed = (byte) in.get(i);
            int hi = (packed & 0xFF) >>> 4, lo = packed & 0x0F, also = (packed >>> 4) & 0x0F;
            out.set(i, hi * 100 + lo + also);
        }
    }
}
