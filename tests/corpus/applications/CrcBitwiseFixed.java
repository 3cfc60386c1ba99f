// CrcBitwise, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class CrcBitwiseFixed {
    private static final int POLY = 0xEDB88320;

    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int crc = ~in.get(i);
            for (int bit = 0; bit < 8; bit++) {
                boolean low = (crc & 1) != 0;
                crc = (crc >> 1) & Integer.MAX_VALUE;
                if (low) {
                    crc ^= POLY;
                }
            }
            out.set(i, ~crc);
        }
    }
}
