// Passes a method reference to an integrator.
import java.util.function.*;
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class TrapezoidRule {
    static double square(double x) {
        return x * x;
    }

    static double area(DoubleUnaryOperator f, double b) {
        return (f.applyAsDouble(0) + f.applyAsDouble(b)) * b / 2;
    }

    public static void compute(DoubleArray in, DoubleArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, area(TrapezoidRule::square, in.get(i)));
        }
    }
}
