// Reduce on helper only.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.annotations.Reduce;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ReduceOnHelperOnly {
    public static void compute(IntArray in, IntArray out) {
        sum(in, out);
    }

    static void sum(IntArray in, @Reduce IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(0, out.get(0) + in.get(i));
        }
    }
}
