// Starts at one and steps by three in the inner parallel loop.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class ChromaSubsample {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int y = 0; y < 16; y++) {
            for (@Parallel int x = 1; x < 15; x = x + 3) {
                int at = y * 16 + x;
                out.set(at, out.get(at) + in.get(at));
            }
        }
    }
}
