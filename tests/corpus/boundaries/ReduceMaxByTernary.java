// Reduce max by ternary.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.annotations.Reduce;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ReduceMaxByTernary {
    public static void compute(IntArray in, @Reduce IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(0, in.get(i) > out.get(0) ? in.get(i) : out.get(0));
        }
    }
}
