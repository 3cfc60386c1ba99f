// Recursive find, through an overload.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class UnionFindRoot {
    static int find(IntArray parent, int v) {
        return find(parent, v, 0);
    }

    static int find(IntArray parent, int v, int depth) {
        return v == 0 ? depth : find(parent, (parent.get(v) & 255) / 3, depth + 1);
    }

    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, find(in, i));
        }
    }
}
