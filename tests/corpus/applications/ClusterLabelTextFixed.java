// ClusterLabelText, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ClusterLabelTextFixed {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int cluster = in.get(i) % 4;
            out.set(i, 9 + cluster / 10);
        }
    }
}
