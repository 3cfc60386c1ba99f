// Picks a vector lane by data.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.vectors.Float4;

public class ChannelByIndex {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            Float4 rgba = new Float4(in.get(i), 2, 3, 1);
            int channel = i & 1;
            out.set(i, rgba.get(channel));
        }
    }
}
