// CatenaryHeight, repaired.
import static java.lang.Math.cosh;
import static java.lang.Math.exp;
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class CatenaryHeightFixed {
    public static void compute(DoubleArray in, DoubleArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            final double x = in.get(i) / 100;
            out.set(i, 2 * ((exp(x) + exp(-x)) / 2));
        }
    }
}
