// StencilFourNeighbours, repaired.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class StencilFourNeighboursFixed {
    static float at(FloatArray g, int x, int y) {
        return g.get(Math.min(15, Math.max(0, y)) * 16 + Math.min(15, Math.max(0, x)));
    }

    static float row(FloatArray g, int x, int y) {
        return at(g, x - 3, y) + at(g, x - 2, y) + at(g, x - 1, y) + at(g, x, y) + at(g, x + 1, y) + at(g, x + 2, y) + at(g, x + 3, y);
    }

    static float box(FloatArray g, int x, int y) {
        float sum = 0;
        for (int d = -3; d <= 3; d++) {
            sum += row(g, x, y + d);
        }
        return sum;
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, box(in, i % 16, i / 16) / 49);
        }
    }
}
