// A short fixed loop that returns early.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class UnrolledVote {
    static int firstOver(FloatArray in, int at, float limit) {
        for (int k = 0; k < 3; k++) {
            if (in.get((at + k) & 255) > limit) {
                return k;
            }
        }
        return -1;
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, firstOver(in, i, 100));
        }
    }
}
