// MonteCarloXorshift, repaired.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class MonteCarloXorshiftFixed {
    static class Rng {
        long state;
        Rng(long seed) {
            state = seed * 0x9E3779B97F4A7C15L + 1;
        }
        long next() {
            state ^= state << 13;
            state ^= (state >> 7) & 0x01FFFFFFFFFFFFFFL;
            state ^= state << 17;
            return state;
        }
    }

    public static void compute(LongArray in, LongArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            Rng rng = new Rng(in.get(i));
            rng.next();
            out.set(i, rng.next());
        }
    }
}
