// Builds a label for a debugging message that is never shown.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ClusterLabelText {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int cluster = in.get(i) % 4;
            String label = "cluster-" + cluster;
            out.set(i, label.length());
        }
    }
}
