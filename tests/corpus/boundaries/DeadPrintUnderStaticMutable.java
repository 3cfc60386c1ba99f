// Dead print under static mutable.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class DeadPrintUnderStaticMutable {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            if (debug) {
                System.out.println(v);
            }
            out.set(i, v);
        }
    }

    static boolean debug = false;
}
