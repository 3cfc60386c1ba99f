// Copy fibonacci current first.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class CopyFibonacciCurrentFirst {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int cur = 1;
            int prev = 0;
            for (int k = 0; k < v % 20; k++) {
                int next = prev + cur;
                prev = cur;
                cur = next;
            }
            out.set(i, prev);
        }
    }
}
