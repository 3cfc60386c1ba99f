// Uses only the length of a static table.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class TableLengthOnly {
    private static final String[] CLASSES = {"cat", "dog", "bird"};

    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, Math.floorMod(in.get(i), CLASSES.length));
        }
    }
}
