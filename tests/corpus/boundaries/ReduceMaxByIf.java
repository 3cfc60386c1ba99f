// Reduce max by if.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.annotations.Reduce;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ReduceMaxByIf {
    public static void compute(IntArray in, @Reduce IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            if (in.get(i) > out.get(0)) {
                out.set(0, in.get(i));
            }
        }
    }
}
