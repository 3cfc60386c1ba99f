// Trial division that returns false from its loop.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class PrimeSieveTest {
    interface Primes {
        static boolean isPrime(int n) {
            for (int d = 2; d * d <= n; d++) {
                if (n % d == 0) return false;
            }
            return n > 1;
        }
    }

    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, Primes.isPrime(in.get(i)) ? 1 : 0);
        }
    }
}
