// NormalCdfHorner, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

public class NormalCdfHornerFixed {
    private static final double[] COEFFICIENTS = {1.330274429, -1.821255978, 1.781477937, -0.356563782, 0.31938153};

    static double poly(double t) {
        return (((1.330274429 * t - 1.821255978) * t + 1.781477937) * t - 0.356563782) * t + 0.31938153;
    }

    public static void compute(DoubleArray in, DoubleArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            double t = 1 / (1 + 0.2316419 * Math.abs(in.get(i)));
            out.set(i, t * poly(t));
        }
    }
}
