// Throw in constructor check.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ThrowInConstructorCheck {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            out.set(i, new Cell(v).x());
        }
    }

    record Cell(int x) {
        Cell {
            if (x < 0) {
                throw new IllegalArgumentException();
            }
        }
    }
}
