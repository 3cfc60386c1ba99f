// Switch of12.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class SwitchOf12 {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int r;
            switch (v % 40) {
                case 0: r = v * 2 + 1;
                break;
                case 1: r = v * 3 + 1;
                break;
                case 2: r = v * 4 + 1;
                break;
                case 3: r = v * 5 + 1;
                break;
                case 4: r = v * 6 + 1;
                break;
                case 5: r = v * 7 + 1;
                break;
                case 6: r = v * 8 + 1;
                break;
                case 7: r = v * 9 + 1;
                break;
                case 8: r = v * 10 + 1;
                break;
                case 9: r = v * 11 + 1;
                break;
                case 10: r = v * 12 + 1;
                break;
                case 11: r = v * 13 + 1;
                break;
                default: r = 0;
            }
            out.set(i, r);
        }
    }
}
