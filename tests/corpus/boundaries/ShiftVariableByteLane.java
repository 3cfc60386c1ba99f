// Shift variable byte lane.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ShiftVariableByteLane {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int s = in.get(i) - 100;
            out.set(i, (s >>> ((v & 3) * 8)) & 0xFF);
        }
    }
}
