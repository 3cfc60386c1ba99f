// Object merged from branches.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ObjectMergedFromBranches {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            Point p = v > 9 ? new Point(v, 1) : new Point(2, v);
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
