// Object or null from helper.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ObjectOrNullFromHelper {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            Point p = make(v);
            out.set(i, p == null ? 0 : p.x);
        }
    }

    static Point make(int v) {
        if (v > 9) {
            return new Point(v, 2);
        }
        return null;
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
