// A sequential baseline with streams beside the kernel.
import java.util.stream.IntStream;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

public class StreamBaseline {
    public static void compute(DoubleArray in, DoubleArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, Math.tanh(in.get(i) / 100) + Math.atan2(in.get(i), 3));
        }
    }

    public static void reference(DoubleArray in, DoubleArray out) {
        IntStream.range(0, in.getSize()).parallel().forEach(i -> out.set(i, Math.tanh(in.get(i) / 100) + Math.atan2(in.get(i), 3)));
    }
}
