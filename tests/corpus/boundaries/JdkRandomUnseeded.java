// Jdk random unseeded.
import java.util.Random;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class JdkRandomUnseeded {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, new Random().nextInt(1));
        }
    }
}
