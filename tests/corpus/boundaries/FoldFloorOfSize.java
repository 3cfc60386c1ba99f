// Fold floor of size.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class FoldFloorOfSize {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float v = in.get(i);
            out.set(i, v + (float) Math.floor(in.getSize() / 3.0));
        }
    }
}
