// Break mandelbrot.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class BreakMandelbrot {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            float z = 0;
            int n = 0;
            for (int k = 0; k < 500; k++) {
                z = z * z + v / 200f;
                n++;
                if (z > 2) {
                    break;
                }
            }
            out.set(i, n);
        }
    }
}
