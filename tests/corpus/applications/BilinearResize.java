// Bilinear sampling that floors through a helper chain.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class BilinearResize {
    static final class Sampler {
        private final FloatArray texels;
        private final int side;
        Sampler(FloatArray texels, int side) {
            this.texels = texels;
            this.side = side;
        }
        private static int cell(float u) {
            return (int) Math.floor(u);
        }
        float at(float u, float v) {
            int x = Math.min(side - 1, cell(u)), y = Math.min(side - 1, cell(v));
            return texels.get(y * side + x);
        }
    }

    public static void compute(FloatArray in, FloatArray out) {
        final var sampler = new Sampler(in, 16);
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, sampler.at(i % 16 * 0.7f, i / 16 * 0.7f));
        }
    }
}
