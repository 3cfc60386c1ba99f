// Dropout that draws from ThreadLocalRandom.
import java.util.concurrent.ThreadLocalRandom;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class DropoutMask {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float draw = ThreadLocalRandom.current().nextFloat();
            out.set(i, draw < 2f ? in.get(i) : 0f);
        }
    }
}
