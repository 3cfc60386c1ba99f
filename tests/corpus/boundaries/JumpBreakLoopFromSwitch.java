// Jump break loop from switch.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class JumpBreakLoopFromSwitch {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int r = 0;
            scan: for (int a = 0; a < v % 9 + 1; a++) {
                switch ((v + a) % 5) {
                    case 0: break scan;
                    case 1: r += 2;
                    break;
                    default: r += 5;
                }
            }
            out.set(i, r);
        }
    }
}
