// Polynomial coefficients read from a static array with for-each.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

public class NormalCdfHorner {
    private static final double[] COEFFICIENTS = {1.330274429, -1.821255978, 1.781477937, -0.356563782, 0.31938153};

    static double poly(double t) {
        double p = 0;
        for (double c : COEFFICIENTS) {
            p = p * t + c;
        }
        return p;
    }

    public static void compute(DoubleArray in, DoubleArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            double t = 1 / (1 + 0.2316419 * Math.abs(in.get(i)));
            out.set(i, t * poly(t));
        }
    }
}
