// ChromaSubsample, repaired.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class ChromaSubsampleFixed {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int y = 0; y < 16; y++) {
            for (@Parallel int x = 0; x < 15; x = x + 3) {
                int at = y * 16 + x + 1;
                out.set(at, out.get(at) + in.get(at));
            }
        }
    }
}
