// An HSV conversion with a float remainder by an int.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class HueSector {
    record Hsv(float hue, float saturation) {
        float chroma() {
            return saturation * (1 - Math.abs((hue / 60) % 2 - 1));
        }
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, new Hsv(in.get(i), 0.8f).chroma());
        }
    }
}
