// A parallel loop that counts down.

public class ReverseCopy {
    public static void compute(float[] in, float[] out) {
        for (@uk.ac.manchester.tornado.api.annotations.Parallel int i = in.length - 1; i >= 0; --i) {
            out[in.length - 1 - i] = in[i];
        }
    }
}
