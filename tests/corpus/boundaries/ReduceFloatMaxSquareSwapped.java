// Reduce float max square swapped.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.annotations.Reduce;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class ReduceFloatMaxSquareSwapped {
    public static void compute(FloatArray in, @Reduce FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(0, Math.max(in.get(i) * in.get(i), out.get(0)));
        }
    }
}
