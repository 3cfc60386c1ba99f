// Virtual through helper.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class VirtualThroughHelper {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            out.set(i, run(new Twice(), v) + run(new Next(), v));
        }
    }

    static int run(Op op, int v) {
        return op.apply(v);
    }

    interface Op {
        int apply(int x);
    }

    static final class Twice implements Op {
        public int apply(int x) {
            return 2 * x;
        }
    }

    static final class Next implements Op {
        public int apply(int x) {
            return x + 1;
        }
    }
}
