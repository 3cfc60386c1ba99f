// Double infinity in min.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

public class DoubleInfinityInMin {
    public static void compute(DoubleArray in, DoubleArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            double v = in.get(i);
            out.set(i, Math.min(v, Double.POSITIVE_INFINITY));
        }
    }
}
