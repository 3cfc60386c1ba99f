package suite;

import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** mandelbrot and juliaset: how many steps of z = z * z + c each pixel of a square image takes to escape. */
final class Fractals {
    private Fractals() {}

    static void mandelbrot(IntArray steps, int n) {
        for (@Parallel int row = 0; row < n; row++) {
            for (@Parallel int column = 0; column < n; column++) {
                steps.set(row * n + column, escape(0, 0, column * (2.5f / n) - 2, row * (2.5f / n) - 1.25f, 10_000));
            }
        }
    }

    static void julia(IntArray steps, int n) {
        for (@Parallel int row = 0; row < n; row++) {
            for (@Parallel int column = 0; column < n; column++) {
                steps.set(row * n + column, escape(column * (3f / n) - 1.5f, row * (3f / n) - 1.5f, -0.4f, 0.6f, 1000));
            }
        }
    }

    private static int escape(float startX, float startY, float cx, float cy, int limit) {
        float x = startX;
        float y = startY;
        int steps = 0;
        while (steps < limit && x * x + y * y <= 4) {
            float nextX = x * x - y * y + cx;
            y = 2 * x * y + cy;
            x = nextX;
            steps++;
        }
        return steps;
    }
}
