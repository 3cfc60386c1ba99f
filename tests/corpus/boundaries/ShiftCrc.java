// Shift crc.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ShiftCrc {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int crc = ~v;
            for (int b = 0; b < 8; b++) {
                crc = (crc >>> 1) ^ ((crc & 1) * 0xEDB88320);
            }
            out.set(i, crc);
        }
    }
}
