// Sums a window with a stream.
import java.util.stream.IntStream;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class StreamedWindow {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            final int end = i;
            int total = IntStream.rangeClosed(0, end).map(in::get).sum();
            out.set(i, total);
        }
    }
}
