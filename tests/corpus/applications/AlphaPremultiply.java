// Takes the alpha of an ARGB pixel with an unsigned shift.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class AlphaPremultiply {
    static final class Argb {
        static final int ALPHA_SHIFT = 24;
        static int pack(int a, int r, int g, int b) {
            return a << ALPHA_SHIFT | r << 16 | g << 8 | b;
        }
        static int alpha(int pixel) {
            return pixel >>> ALPHA_SHIFT;
        }
        static int red(int pixel) {
            return (pixel >>> 16) & 0xFF;
        }
    }

    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int pixel = Argb.pack(in.get(i) & 255, 200, 100, 50);
            out.set(i, Argb.red(pixel) * Argb.alpha(pixel) / 255);
        }
    }
}
