// Jdk float16 positive.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class JdkFloat16Positive {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            out.set(i, (int) (Float.float16ToFloat((short) (0x3C00 + v * 16)) * 64));
        }
    }
}
