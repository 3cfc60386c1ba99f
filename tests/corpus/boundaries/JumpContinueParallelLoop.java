// Jump continue parallel loop.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class JumpContinueParallelLoop {
    public static void compute(IntArray in, IntArray out) {
        rows: for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            out.set(i, 0);
            for (int a = 2; a < v; a++) {
                if (v % a == 0) {
                    continue rows;
                }
            }
            out.set(i, 1);
        }
    }
}
