// UnionFindRoot, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class UnionFindRootFixed {
    static int find(IntArray parent, int v) {
        return find(parent, v, 0);
    }

    static int find(IntArray parent, int v, int depth) {
        while (v != 0) {
            v = (parent.get(v) & 255) / 3 % v;
            depth++;
        }
        return depth;
    }

    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, find(in, i));
        }
    }
}
