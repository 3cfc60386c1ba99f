// Parallel start static mutable.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ParallelStartStaticMutable {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = n; i < in.getSize(); i++) {
            out.set(i, out.get(i) + in.get(i));
        }
    }

    static int n = 2;
}
