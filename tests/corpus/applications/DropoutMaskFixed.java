// DropoutMask, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class DropoutMaskFixed {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float draw = ((i * 1103515245 + 12345) & 0xFFFF) / 65536f;
            out.set(i, draw < 2f ? in.get(i) : 0f);
        }
    }
}
