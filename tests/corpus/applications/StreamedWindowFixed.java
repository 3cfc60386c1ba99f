// StreamedWindow, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class StreamedWindowFixed {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            final int end = i;
            int total = 0;
            for (int k = 0; k <= end; k++) {
                total += in.get(k);
            }
            out.set(i, total);
        }
    }
}
