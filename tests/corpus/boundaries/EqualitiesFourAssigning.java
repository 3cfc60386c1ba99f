// Equalities four assigning.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class EqualitiesFourAssigning {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int k = v % 16;
            int r = 0;
            if (k == 1 || k == 3 || k == 6 || k == 9) {
                r = v * 3 + 1;
            }
            out.set(i, r);
        }
    }
}
