// EditDistanceRows, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class EditDistanceRowsFixed {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int[] previous = new int[4];
            int[] current = new int[4];
            for (int k = 0; k < 4; k++) {
                previous[k] = k;
            }
            for (int r = 0; r < (in.get(i) & 7); r++) {
                for (int k = 0; k < 4; k++) {
                    current[k] = previous[k] + r;
                }
                for (int k = 0; k < 4; k++) {
                    previous[k] = current[k];
                }
            }
            out.set(i, previous[i & 3]);
        }
    }
}
