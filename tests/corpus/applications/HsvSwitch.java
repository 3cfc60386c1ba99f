// A six-way switch on a hue sector.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class HsvSwitch {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float v = in.get(i), r;
            switch (i % 6) {
                case 0: r = v;
                break;
                case 1: r = v / 2;
                break;
                case 2: r = 0;
                break;
                case 3: r = 1;
                break;
                case 4: r = v * v;
                break;
                default: r = -v;
            }
            out.set(i, r);
        }
    }
}
