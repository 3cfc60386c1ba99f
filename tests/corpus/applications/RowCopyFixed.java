// RowCopy, repaired.
import uk.ac.manchester.tornado.api.annotations.*;

public class RowCopyFixed {
    public static void compute(int[] in, int[] out) {
        for (@Parallel int row = 0; row < 16; row++) {
            for (int c = 0; c < 16; c++) {
                out[(15 - row) * 16 + c] = in[row * 16 + c];
            }
        }
    }
}
