// TrapezoidRule, repaired.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class TrapezoidRuleFixed {
    static double square(double x) {
        return x * x;
    }

    static double area(double b) {
        return (square(0) + square(b)) * b / 2;
    }

    public static void compute(DoubleArray in, DoubleArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, area(in.get(i)));
        }
    }
}
