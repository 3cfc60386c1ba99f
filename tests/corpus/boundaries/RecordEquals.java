// Record equals.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class RecordEquals {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            out.set(i, new Cell(v).equals(new Cell(3)) ? 1 : 0);
        }
    }

    record Cell(int x) {
    }
}
