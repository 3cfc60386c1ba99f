// DebugTrace, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class DebugTraceFixed {
    static boolean verbose = true;

    static void trace(int index) {
        if (verbose) {
            System.err.printf("clipped %d%n", index);
        }
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float v = in.get(i);
            if (v > 250) {
                v = 250;
            }
            out.set(i, v);
        }
    }
}
