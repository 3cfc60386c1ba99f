// Fibonacci numbers by rotation of two locals.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

public class FibonacciPairs {
    public static void compute(LongArray in, LongArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            long a = 0, b = 1;
            for (int k = 0; k < (in.get(i) & 63); k++) {
                long next = a + b;
                a = b;
                b = next;
            }
            out.set(i, a);
        }
    }
}
