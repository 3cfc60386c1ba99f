// Return mandelbrot.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ReturnMandelbrot {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            out.set(i, escape(v / 200f));
        }
    }

    static int escape(float c) {
        float z = 0;
        for (int n = 0; n < 500; n++) {
            z = z * z + c;
            if (z > 2) {
                return n;
            }
        }
        return 500;
    }
}
