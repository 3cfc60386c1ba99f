// AdlerRotate, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class AdlerRotateFixed {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int sum = 1;
            for (int k = 0; k <= i; k++) {
                sum = (sum << 5 | sum >> 27 & 31) + (in.get(k) & 0xFF);
            }
            out.set(i, sum);
        }
    }
}
