// Interleaves and separates coordinate bits.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class MortonCodes {
    static int compact(int v) {
        v &= 0x55555555;
        v = (v ^ (v >>> 1)) & 0x33333333;
        v = (v ^ (v >>> 2)) & 0x0F0F0F0F;
        v = (v ^ (v >>> 4)) & 0x00FF00FF;
        return (v ^ (v >>> 8)) & 0xFFFF;
    }

    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, compact(i) + 16 * compact(i >>> 1) + in.get(i >>> 2));
        }
    }
}
