// Return boolean from loop.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ReturnBooleanFromLoop {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            out.set(i, prime(v) ? 7 : 3);
        }
    }

    static boolean prime(int v) {
        for (int d = 2; d < v; d++) {
            if (v % d == 0) {
                return false;
            }
        }
        return true;
    }
}
