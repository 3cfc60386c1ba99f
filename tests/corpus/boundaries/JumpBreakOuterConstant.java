// Jump break outer constant.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class JumpBreakOuterConstant {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int steps = 0;
            outer: for (int a = 1; a <= 4; a++) {
                for (int b = 1; b <= 4; b++) {
                    steps++;
                    if (a * b > v % 20) {
                        break outer;
                    }
                    steps += 2;
                }
                steps += 100;
            }
            out.set(i, steps);
        }
    }
}
