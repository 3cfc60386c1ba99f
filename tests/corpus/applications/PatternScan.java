// Substring search with continue of an outer label.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class PatternScan {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int matches = 0;
            search: for (int start = 0; start < 200; start++) {
                for (int k = 0; k < 1 + (in.get(i) & 3); k++) {
                    if (in.get(start + k) % 7 != (i + k) % 7) {
                        continue search;
                    }
                }
                matches++;
            }
            out.set(i, matches);
        }
    }
}
