// SortedLookup, repaired.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class SortedLookupFixed {
    static int indexOf(IntArray keys, int key) {
        int lo = 0, hi = keys.getSize() - 1;
        while (lo < hi) {
            int mid = (lo + hi) >>> 1;
            if (keys.get(mid) < key) {
                lo = mid + 1;
            } else {
                hi = mid;
            }
        }
        return keys.get(lo) == key ? lo : -1;
    }

    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, indexOf(in, in.get(i) * 2));
        }
    }
}
