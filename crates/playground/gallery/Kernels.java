import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class Kernels {

    public static void square(FloatArray values, FloatArray squares) {
        for (@Parallel int i = 0; i < values.getSize(); i++) {
            squares.set(i, values.get(i) * values.get(i));
        }
    }
}
