// Jdk arrays sort.
import java.util.Arrays;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class JdkArraysSort {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int[] t = { v, 1, 9 };
            Arrays.sort(t);
            out.set(i, t[0]);
        }
    }
}
