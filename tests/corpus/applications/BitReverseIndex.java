// Bit reversal of an index, for an FFT.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class BitReverseIndex {
    static int reverse(int v, int bits) {
        int r = 0;
        for (int b = 0; b < bits; b++) {
            r = (r << 1) | (v & 1);
            v >>>= 1;
        }
        return r;
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(reverse(i, 8), in.get(i));
        }
    }
}
