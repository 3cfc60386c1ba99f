// A lambda in a local variable.
import java.util.function.*;
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class ToneCurveLambda {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float v = in.get(i);
            DoubleUnaryOperator curve = x -> x / (1 + x);
            out.set(i, (float) curve.applyAsDouble(v));
        }
    }
}
