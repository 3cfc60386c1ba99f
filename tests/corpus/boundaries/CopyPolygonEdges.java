// Copy polygon edges.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class CopyPolygonEdges {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int sum = 0;
            int n = v % 9 + 3;
            for (int k = 0, j = n - 1; k < n; j = k++) {
                sum += in.get(k) * in.get(j);
            }
            out.set(i, sum);
        }
    }
}
