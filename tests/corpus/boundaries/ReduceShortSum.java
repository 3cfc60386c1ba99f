// Reduce short sum.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.annotations.Reduce;
import uk.ac.manchester.tornado.api.types.arrays.ShortArray;

public class ReduceShortSum {
    public static void compute(ShortArray in, @Reduce ShortArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(0, (short) (out.get(0) + in.get(i)));
        }
    }
}
