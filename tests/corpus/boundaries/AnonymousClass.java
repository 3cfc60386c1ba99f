// Anonymous class.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class AnonymousClass {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            Op op = new Op() {
                public int apply(int x) {
                    return x + v;
                }
            };
            out.set(i, op.apply(3));
        }
    }

    interface Op {
        int apply(int x);
    }
}
