import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class DoShortBranch {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int a = 1;
            int k = 0;
            do {
                k++;
                if (((k + v) & 3) == 0) {
                    a += in.get(k);
                }
            } while (k < 3);
            out.set(i, a);
        }
    }
}
