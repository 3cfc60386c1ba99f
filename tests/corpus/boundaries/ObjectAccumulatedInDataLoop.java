// Object accumulated in data loop.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ObjectAccumulatedInDataLoop {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            Point p = new Point(0, 1);
            for (int k = 0; k < v % 9; k++) {
                p = new Point(p.x + k, p.y * 2);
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
