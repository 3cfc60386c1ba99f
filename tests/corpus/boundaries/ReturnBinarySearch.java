// Return binary search.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ReturnBinarySearch {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            out.set(i, search(in, v * 2));
        }
    }

    static int search(IntArray in, int key) {
        int lo = 0;
        int hi = in.getSize() - 1;
        while (lo <= hi) {
            int mid = (lo + hi) >>> 1;
            int x = in.get(mid);
            if (x == key) {
                return mid;
            }
            if (x < key) {
                lo = mid + 1;
            } else {
                hi = mid - 1;
            }
        }
        return -1;
    }
}
