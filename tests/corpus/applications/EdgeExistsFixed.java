// EdgeExists, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class EdgeExistsFixed {
    record Graph(IntArray targets) {
        boolean linked(int from, int to) {
            boolean any = false;
            for (int e = from; e < targets.getSize(); e++) {
                any |= targets.get(e) % 97 == to;
            }
            return any;
        }
    }

    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, new Graph(in).linked(i, 5) ? 7 : 3);
        }
    }
}
