// Parallel step helper argument.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ParallelStepHelperArgument {
    public static void compute(IntArray in, IntArray out) {
        add(in, out, 2);
    }

    static void add(IntArray in, IntArray out, int n) {
        for (@Parallel int i = 0; i < in.getSize(); i += n) {
            out.set(i, out.get(i) + in.get(i));
        }
    }
}
