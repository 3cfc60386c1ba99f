// SplitMix64 behind an interface's static method.
import uk.ac.manchester.tornado.api.annotations.Parallel;

public class SplitMixSeeds {
    interface SplitMix {
        long GAMMA = 0x9E3779B97F4A7C15L;
        static long scramble(long z) {
            z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
            return z;
        }
    }

    public static void compute(long[] in, long[] out) {
        for (@Parallel int path = 0; path < in.length; path++) {
            out[path] = SplitMix.scramble(SplitMix.GAMMA * (path + 1));
        }
    }
}
