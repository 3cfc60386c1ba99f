// Jdk byte to unsigned.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class JdkByteToUnsigned {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int s = in.get(i) - 100;
            out.set(i, Byte.toUnsignedInt((byte) s));
        }
    }
}
