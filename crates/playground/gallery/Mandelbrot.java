// Nested @Parallel loops make a two-dimensional grid, one thread for each pixel.
//
// Press Run, and raise the size to 256 for a sharper picture.

import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.matrix.Matrix2DInt;

public class Mandelbrot {

    public static void draw(Matrix2DInt image) {
        int rows = image.getNumRows();
        int columns = image.getNumColumns();
        for (@Parallel int row = 0; row < rows; row++) {
            for (@Parallel int column = 0; column < columns; column++) {
                float cx = 2.8f * column / columns - 2.1f;
                float cy = 2.8f * row / rows - 1.4f;
                image.set(row, column, escapeTime(cx, cy));
            }
        }
    }

    static int escapeTime(float cx, float cy) {
        float x = 0;
        float y = 0;
        int steps = 0;
        while (steps < 24 && x * x + y * y < 4) {
            float nextX = x * x - y * y + cx;
            y = 2 * x * y + cy;
            x = nextX;
            steps++;
        }
        return steps;
    }
}
