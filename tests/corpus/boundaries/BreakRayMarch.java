// Break ray march.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class BreakRayMarch {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float v = in.get(i);
            float t = 0;
            boolean hit = false;
            for (int k = 0; k < 500; k++) {
                float d = v - 100 - t;
                if (Math.abs(d) < 0.01f) {
                    hit = true;
                    break;
                }
                t += Math.abs(d) / 2;
                if (t > 400) {
                    break;
                }
            }
            out.set(i, hit ? t : -1);
        }
    }
}
