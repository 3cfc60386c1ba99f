import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class DoShortBreak {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int a = 1;
            int k = 0;
            do {
                if (in.get(k) == (v & 7)) {
                    a = k + 5;
                    break;
                }
                k++;
            } while (k < 4);
            out.set(i, a);
        }
    }
}
