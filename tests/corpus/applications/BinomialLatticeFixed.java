// BinomialLattice, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

public class BinomialLatticeFixed {
    public static void compute(DoubleArray in, DoubleArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            final int steps = 2 + i % 6;
            double[] values = new double[8];
            for (int k = 0; k <= steps; k++) {
                values[k] = in.get(i) + k;
            }
            for (int n = steps; n > 0; n--) {
                for (int k = 0; k < n; k++) {
                    values[k] = 0.5 * (values[k] + values[k + 1]);
                }
            }
            out.set(i, values[0]);
        }
    }
}
