// Static final record.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class StaticFinalRecord {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            out.set(i, v + CELL.x());
        }
    }

    static final Cell CELL = new Cell(3);

    record Cell(int x) {
    }
}
