// Indexes a String constant with data.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class BaseComplement {
    private static final String BASES = "ACGT";

    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int code = in.get(i) & 3;
            out.set(i, BASES.charAt(code));
        }
    }
}
