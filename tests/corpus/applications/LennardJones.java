// Pair forces with a cut-off.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

public class LennardJones {
    private static final double CUTOFF = Math.pow(2, 1 / 6.0) * 9;

    public static void compute(DoubleArray in, DoubleArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            double energy = 0;
            for (int j = 0; j < in.getSize(); j++) {
                double r = Math.abs(in.get(i) - in.get(j));
                if (j == i || r > CUTOFF) {
                    continue;
                }
                double s = Math.pow(1 / r, 6);
                energy += 4 * (s * s - s);
            }
            out.set(i, energy);
        }
    }
}
