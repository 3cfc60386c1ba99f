// RedBlackSweep, repaired.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class RedBlackSweepFixed {
    private static final int FIRST_ODD = 1, STRIDE = 2;

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int k = 0; k < in.getSize() / STRIDE - 1; k++) {
            int cell = FIRST_ODD + k * STRIDE;
            out.set(cell, out.get(cell) + (in.get(cell - 1) + in.get(cell + 1)) / 2);
        }
    }
}
