// Parallel start static final computed.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ParallelStartStaticFinalComputed {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = N; i < in.getSize(); i++) {
            out.set(i, out.get(i) + in.get(i));
        }
    }

    static final int N = Integer.parseInt("2");
}
