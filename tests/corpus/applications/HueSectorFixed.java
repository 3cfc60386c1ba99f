// HueSector, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class HueSectorFixed {
    record Hsv(float hue, float saturation) {
        float chroma() {
            return saturation * (1 - Math.abs(hue / 60 - 2 * (int) (hue / 120) - 1));
        }
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, new Hsv(in.get(i), 0.8f).chroma());
        }
    }
}
