// Break insertion sort.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class BreakInsertionSort {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int[] t = { v % 7, v % 5, v % 3, v % 11 };
            for (int a = 1; a < v % 2 + 3; a++) {
                int x = t[a];
                int b = a - 1;
                while (b >= 0 && t[b] > x) {
                    t[b + 1] = t[b];
                    b--;
                }
                t[b + 1] = x;
            }
            out.set(i, t[0] * 1000 + t[1] * 100 + t[2] * 10 + t[3]);
        }
    }
}
