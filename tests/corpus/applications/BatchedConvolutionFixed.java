// BatchedConvolution, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class BatchedConvolutionFixed {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int n = 0; n < 4; n++) {
            for (@Parallel int c = 0; c < 4; c++) {
                for (@Parallel int y = 0; y < 4; y++) {
                    for (int x = 0; x < 4; x++) {
                        int at = ((n * 4 + c) * 4 + y) * 4 + x;
                        out.set(at, in.get(at) * (c + 1));
                    }
                }
            }
        }
    }
}
