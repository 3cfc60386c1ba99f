// A helper that is over the inlining limit once its callees are in.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class StencilFourNeighbours {
    static float at(FloatArray g, int x, int y) {
        return g.get(Math.min(15, Math.max(0, y)) * 16 + Math.min(15, Math.max(0, x)));
    }

    static float row(FloatArray g, int x, int y) {
        return at(g, x - 3, y) + at(g, x - 2, y) + at(g, x - 1, y) + at(g, x, y) + at(g, x + 1, y) + at(g, x + 2, y) + at(g, x + 3, y);
    }

    static float box(FloatArray g, int x, int y) {
        return row(g, x, y - 3) + row(g, x, y - 2) + row(g, x, y - 1) + row(g, x, y) + row(g, x, y + 1) + row(g, x, y + 2) + row(g, x, y + 3);
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, box(in, i % 16, i / 16) / 49);
        }
    }
}
