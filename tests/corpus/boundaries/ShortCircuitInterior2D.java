import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ShortCircuitInterior2D {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int a = 1;
            int x = i % 16, y = i / 16;
            if (x > 0 && x < 15 && y > 0 && y < 15) {
                for (int k = 0; k < (v & 7) + 1; k++) {
                    a += in.get(k);
                }
                out.set(i, a);
            } else {
                out.set(i, -v);
            }
        }
    }
}
