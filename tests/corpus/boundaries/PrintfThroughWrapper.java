// Printf through wrapper.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.exceptions.Debug;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class PrintfThroughWrapper {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            if (i == 0) {
                log("%d\n", v);
            }
            out.set(i, v);
        }
    }

    static void log(String format, Object... values) {
        Debug.printf(format, values);
    }

    public static void reference(IntArray in, IntArray out) {
        for (int i = 0; i < 256; i++) {
            out.set(i, in.get(i));
        }
    }
}
