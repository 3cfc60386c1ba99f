// Copies a row with System.arraycopy.
import uk.ac.manchester.tornado.api.annotations.*;

public class RowCopy {
    public static void compute(int[] in, int[] out) {
        for (@Parallel int row = 0; row < 16; row++) {
            System.arraycopy(in, row * 16, out, (15 - row) * 16, 16);
        }
    }
}
