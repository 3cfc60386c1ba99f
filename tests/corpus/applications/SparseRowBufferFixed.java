// SparseRowBuffer, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class SparseRowBufferFixed {
    private static final int MAX_ROW = 8;

    static int[] scratch(int n) {
        return new int[n];
    }

    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int length = 1 + (in.get(i) & 3);
            int[] row = scratch(MAX_ROW);
            for (int k = 0; k < length; k++) {
                row[k] = in.get((i + k) & 255);
            }
            out.set(i, row[length - 1]);
        }
    }
}
