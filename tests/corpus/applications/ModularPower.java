// Exponentiation by recursive squaring.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

public class ModularPower {
    static long power(long b, long e, long m) {
        if (e == 0) {
            return 1;
        }
        long half = power(b * b % m, e >> 1, m);
        return (e & 1) == 1 ? half * b % m : half;
    }

    public static void compute(LongArray in, LongArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, power(3, in.get(i), 1_000_003L));
        }
    }
}
