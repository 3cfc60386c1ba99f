// Sobel edge strength with Math.abs on ints.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class SobelMagnitude {
    static final int W = 16, H = 16;

    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int y = 1; y < H - 1; y++) {
            for (@Parallel int x = 1; x < W - 1; x++) {
                var gx = at(in, x + 1, y) - at(in, x - 1, y);
                var gy = at(in, x, y + 1) - at(in, x, y - 1);
                var strength = Math.abs(gx) + Math.abs(gy);
                out.set(y * W + x, out.get(y * W + x) + Math.min(255, strength));
            }
        }
    }

    static int at(IntArray image, int x, int y) {
        return image.get(y * W + x);
    }
}
