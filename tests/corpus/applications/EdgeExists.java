// Adjacency search in an instance method, with a return from the loop.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class EdgeExists {
    record Graph(IntArray targets) {
        boolean linked(int from, int to) {
            int e = from;
            while (e < targets.getSize()) {
                if (targets.get(e++) % 97 == to) {
                    return true;
                }
            }
            return false;
        }
    }

    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, new Graph(in).linked(i, 5) ? 7 : 3);
        }
    }
}
