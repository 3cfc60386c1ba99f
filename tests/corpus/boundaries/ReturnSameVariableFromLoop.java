// Return same variable from loop.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ReturnSameVariableFromLoop {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            out.set(i, find(v));
        }
    }

    static int find(int v) {
        int d = 2;
        for (; d < v; d++) {
            if (v % d == 0) {
                return d;
            }
        }
        return d;
    }
}
