// Sparse rows with data-dependent bounds.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class CsrRowSums {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int begin = (int) Math.abs(in.get(i)) % 200, end = begin + i % 9;
            float acc = 0f;
            for (int k = begin; k < end; k++) {
                if (in.get(k) == 0f) continue;
                acc += in.get(k) * 0.5f;
            }
            out.set(i, acc);
        }
    }
}
