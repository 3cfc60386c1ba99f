// Reduce term from inner loop scaled.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.annotations.Reduce;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ReduceTermFromInnerLoopScaled {
    public static void compute(IntArray in, @Reduce IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int x = 0;
            for (int k = 0; k < in.get(i) % 5; k++) {
                x += k;
            }
            out.set(0, out.get(0) + x * 3);
        }
    }
}
