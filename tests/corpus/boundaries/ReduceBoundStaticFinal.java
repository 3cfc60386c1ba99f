// Reduce bound static final.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.annotations.Reduce;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ReduceBoundStaticFinal {
    public static void compute(IntArray in, @Reduce IntArray out) {
        for (@Parallel int i = 0; i < N; i++) {
            out.set(0, out.get(0) + in.get(i));
        }
    }

    static final int N = 256;
}
