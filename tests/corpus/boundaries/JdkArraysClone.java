// Jdk arrays clone.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class JdkArraysClone {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int[] t = { v, 1, 9 };
            out.set(i, t.clone()[v & 1]);
        }
    }
}
