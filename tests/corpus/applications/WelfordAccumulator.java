// A mutable accumulator object in a loop.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class WelfordAccumulator {
    static class Moments {
        int n;
        float mean;
        void add(float x) {
            n++;
            mean += (x - mean) / n;
        }
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            var m = new Moments();
            for (int k = 0; k <= i; k++) {
                m.add(in.get(k));
            }
            out.set(i, m.mean);
        }
    }
}
