// Throw in catch.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ThrowInCatch {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            try {
                out.set(i, 1000 / v);
            } catch (ArithmeticException e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
