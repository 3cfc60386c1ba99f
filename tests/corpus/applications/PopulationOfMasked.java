// Counts bits of a value made positive first.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class PopulationOfMasked {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = (in.get(i) * 0x9E3779B1) & 0x7FFFFFFF;
            int n = 0;
            while (v != 0) {
                n += v & 1;
                v >>>= 1;
            }
            out.set(i, n);
        }
    }
}
