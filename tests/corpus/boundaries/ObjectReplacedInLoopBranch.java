// Object replaced in loop branch.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ObjectReplacedInLoopBranch {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            Point p = new Point(0, 1);
            for (int k = 0; k < v % 9; k++) {
                if (k * v % 7 > p.x) {
                    p = new Point(k * v % 7, k);
                }
            }
            out.set(i, p.x + p.y);
        }
    }

    static final class Point {
        int x;
        int y;
        Point(int x, int y) {
            this.x = x;
            this.y = y;
        }
    }
}
