// Inline four sub helpers of100 nodes.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class InlineFourSubHelpersOf100Nodes {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            out.set(i, outer(v));
        }
    }

    static int outer(int x) {
        return part(part(part(part(x))));
    }

    static int part(int x) {
        x = (x + 7) ^ x;
        x = (x + 8) ^ x;
        x = (x + 9) ^ x;
        x = (x + 10) ^ x;
        x = (x + 11) ^ x;
        x = (x + 12) ^ x;
        x = (x + 13) ^ x;
        x = (x + 14) ^ x;
        x = (x + 15) ^ x;
        x = (x + 16) ^ x;
        x = (x + 17) ^ x;
        x = (x + 18) ^ x;
        x = (x + 19) ^ x;
        x = (x + 20) ^ x;
        x = (x + 21) ^ x;
        x = (x + 22) ^ x;
        x = (x + 23) ^ x;
        x = (x + 24) ^ x;
        x = (x + 25) ^ x;
        x = (x + 26) ^ x;
        x = (x + 27) ^ x;
        x = (x + 28) ^ x;
        x = (x + 29) ^ x;
        x = (x + 30) ^ x;
        x = (x + 31) ^ x;
        x = (x + 32) ^ x;
        x = (x + 33) ^ x;
        x = (x + 34) ^ x;
        x = (x + 35) ^ x;
        x = (x + 36) ^ x;
        x = (x + 37) ^ x;
        x = (x + 38) ^ x;
        x = (x + 39) ^ x;
        return x;
    }
}
