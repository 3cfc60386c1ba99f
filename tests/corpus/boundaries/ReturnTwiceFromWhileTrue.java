// Return twice from while true.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ReturnTwiceFromWhileTrue {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            out.set(i, find(v));
        }
    }

    static int find(int v) {
        int d = 2;
        while (true) {
            if (d * d > v) {
                return v;
            }
            if (v % d == 0) {
                return d;
            }
            d++;
        }
    }
}
