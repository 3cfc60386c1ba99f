// Lambda in static final.
import java.util.function.IntUnaryOperator;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class LambdaInStaticFinal {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            out.set(i, OP.applyAsInt(v));
        }
    }

    static final IntUnaryOperator OP = x -> x * 2;
}
