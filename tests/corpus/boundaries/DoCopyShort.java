import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class DoCopyShort {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int a = 1;
            int k = 0, p = 0;
            do {
                int n = a + p + v;
                p = a;
                a = n;
                k++;
            } while (k < 4);
            out.set(i, a * 7 + p);
        }
    }
}
