// Name of locals reserved.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class NameOfLocalsReserved {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int constant = v;
            int kernel = constant + 1;
            int float4 = kernel * 2;
            out.set(i, float4);
        }
    }
}
