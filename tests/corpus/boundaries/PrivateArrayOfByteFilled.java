// Private array of byte filled.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class PrivateArrayOfByteFilled {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            byte[] t = new byte[4];
            for (int k = 0; k < 4; k++) {
                t[k] = (byte) (v + k);
            }
            out.set(i, t[v & 3] + 1);
        }
    }
}
