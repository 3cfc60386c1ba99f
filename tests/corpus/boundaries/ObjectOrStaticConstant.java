// Object or static constant.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ObjectOrStaticConstant {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            Point p = v > 9 ? new Point(v, 1) : ORIGIN;
            out.set(i, p.x + p.y);
        }
    }

    static final Point ORIGIN = new Point(0, 0);

    static final class Point {
        int x;
        int y;
        Point(int x, int y) {
            this.x = x;
            this.y = y;
        }
    }
}
