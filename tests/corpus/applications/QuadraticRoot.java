// Returns Double.NaN when there is no real root.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class QuadraticRoot {
    static double root(double a, double b, double c) {
        double d = b * b - 4 * a * c;
        if (d < 0) {
            return Double.NaN;
        }
        return (-b + Math.sqrt(d)) / (2 * a);
    }

    public static void compute(DoubleArray in, DoubleArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, root(1, in.get(i), 900));
        }
    }
}
