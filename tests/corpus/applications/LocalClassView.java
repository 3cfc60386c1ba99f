// A local record that wraps the input as a grid.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class LocalClassView {
    public static void compute(FloatArray in, FloatArray out) {
        record Grid(FloatArray cells, int width) {
            float at(int x, int y) {
                return cells.get(y * width + x);
            }
        }
        var grid = new Grid(in, 16);
        for (@Parallel int y = 0; y < 16; y++) {
            for (@Parallel int x = 0; x < 16; x++) {
                out.set(x * 16 + y, grid.at(x, y));
            }
        }
    }
}
