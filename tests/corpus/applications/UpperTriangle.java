// An inner parallel loop that starts at the outer index.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class UpperTriangle {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int a = 0; a < 16; a++) {
            for (@Parallel int b = a + 1; b < 16; b++) {
                out.set(a * 16 + b, out.get(a * 16 + b) + in.get(a) - in.get(b));
            }
        }
    }
}
