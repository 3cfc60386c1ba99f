// ReverseCopy, repaired.

public class ReverseCopyFixed {
    public static void compute(float[] in, float[] out) {
        for (@uk.ac.manchester.tornado.api.annotations.Parallel int i = 0; i < in.length; ++i) {
            out[in.length - 1 - i] = in[i];
        }
    }
}
