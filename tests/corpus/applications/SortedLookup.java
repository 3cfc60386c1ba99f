// Binary search that returns from its loop.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class SortedLookup {
    static int indexOf(IntArray keys, int key) {
        int lo = 0, hi = keys.getSize() - 1;
        while (lo <= hi) {
            int mid = (lo + hi) >>> 1;
            int probe = keys.get(mid);
            if (probe == key) {
                return mid;
            } else if (probe < key) {
                lo = mid + 1;
            } else {
                hi = mid - 1;
            }
        }
        return -1;
    }

    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, indexOf(in, in.get(i) * 2));
        }
    }
}
