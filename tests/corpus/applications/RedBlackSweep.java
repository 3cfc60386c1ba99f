// Odd cells through a start and a step.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class RedBlackSweep {
    private static final int FIRST_ODD = 1, STRIDE = 2;

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int cell = FIRST_ODD; cell < in.getSize() - 1; cell += STRIDE) {
            out.set(cell, out.get(cell) + (in.get(cell - 1) + in.get(cell + 1)) / 2);
        }
    }
}
