// Equalities on border.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class EqualitiesOnBorder {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int x = i % 16;
            int y = i / 16;
            if (x == 0 || x == 15 || y == 0 || y == 15) {
                out.set(i, v);
            } else {
                out.set(i, in.get(0));
            }
        }
    }
}
