// A 48-bit generator whose state is masked.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

public class LcgUniform {
    private static final long MASK = (1L << 48) - 1;

    static long next(long s) {
        return (s * 0x5DEECE66DL + 11) & MASK;
    }

    public static void compute(LongArray in, LongArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            long seed = in.get(i);
            long sum = 0;
            for (int k = 0; k < 100; k++) {
                seed = next(seed);
                sum += seed >>> 17;
            }
            out.set(i, sum);
        }
    }
}
