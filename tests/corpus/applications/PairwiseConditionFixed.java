// PairwiseCondition, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class PairwiseConditionFixed {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize() - 1; i++) {
            out.set(i, out.get(i) + in.get(i + 1) - in.get(i));
        }
    }
}
