// Times a kernel from inside.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class StopwatchInside {
    public static void compute(FloatArray in, FloatArray out) {
        long began = System.nanoTime();
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, in.get(i) * in.get(i));
        }
        if (System.nanoTime() < began) {
            out.set(0, 0);
        }
    }
}
