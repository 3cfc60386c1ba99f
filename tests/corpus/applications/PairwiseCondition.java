// A parallel loop whose condition has i + 1.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class PairwiseCondition {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i + 1 < in.getSize(); i++) {
            out.set(i, out.get(i) + in.get(i + 1) - in.get(i));
        }
    }
}
