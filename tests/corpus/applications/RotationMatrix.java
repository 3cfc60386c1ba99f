// A two-dimensional private array.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class RotationMatrix {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float c = TornadoMath.cos(in.get(i)), s = TornadoMath.sin(in.get(i));
            float[][] m = {{c, -s}, {s, c}};
            out.set(i, m[i & 1][0] + m[i & 1][1]);
        }
    }
}
