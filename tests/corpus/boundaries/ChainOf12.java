// Chain of12.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ChainOf12 {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int k = v % 16;
            int r;
            if (k == 0) {
                r = v * 2 + 1;
            } else if (k == 1) {
                r = v * 3 + 1;
            } else if (k == 2) {
                r = v * 4 + 1;
            } else if (k == 3) {
                r = v * 5 + 1;
            } else if (k == 4) {
                r = v * 6 + 1;
            } else if (k == 5) {
                r = v * 7 + 1;
            } else if (k == 6) {
                r = v * 8 + 1;
            } else if (k == 7) {
                r = v * 9 + 1;
            } else if (k == 8) {
                r = v * 10 + 1;
            } else if (k == 9) {
                r = v * 11 + 1;
            } else if (k == 10) {
                r = v * 12 + 1;
            } else if (k == 11) {
                r = v * 13 + 1;
            } else {
                r = 0;
            }
            out.set(i, r);
        }
    }
}
