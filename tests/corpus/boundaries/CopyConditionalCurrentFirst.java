// Copy conditional current first.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class CopyConditionalCurrentFirst {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int best = 0;
            int second = 0;
            for (int k = 0; k < v % 20; k++) {
                int x = k * v % 17;
                if (x > best) {
                    second = best;
                    best = x;
                }
            }
            out.set(i, best * 100 + second);
        }
    }
}
