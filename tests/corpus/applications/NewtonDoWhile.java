// Newton's iteration with a convergence test.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

public class NewtonDoWhile {
    public static void compute(DoubleArray in, DoubleArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            double a = Math.abs(in.get(i)) + 1, x = a, change;
            int rounds = 0;
            do {
                double next = 0.5 * (x + a / x);
                change = Math.abs(next - x);
                x = next;
            } while (change > 1e-9 && ++rounds < 50);
            out.set(i, x);
        }
    }
}
