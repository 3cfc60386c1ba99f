// Jdk random seeded float.
import java.util.Random;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class JdkRandomSeededFloat {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            out.set(i, (int) (new Random(v).nextFloat() * 99));
        }
    }
}
