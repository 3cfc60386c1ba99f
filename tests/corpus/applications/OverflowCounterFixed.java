// OverflowCounter, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class OverflowCounterFixed {
    static class Stats {
        static int clipped;
    }

    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            if (v > 200) {
                v = 200;
            }
            out.set(i, v);
        }
    }
}
