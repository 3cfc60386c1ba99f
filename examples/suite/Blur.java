package suite;

import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

/** blurfilter: a square filter over one channel of a square image, whose edge pixels repeat beyond it. */
final class Blur {
    private static final int RADIUS = 15;
    private static final int WIDTH = 2 * RADIUS + 1;

    private Blur() {}

    static void blur(FloatArray image, FloatArray weights, FloatArray blurred, int n) {
        for (@Parallel int row = 0; row < n; row++) {
            for (@Parallel int column = 0; column < n; column++) {
                float sum = 0;
                for (int down = 0; down < WIDTH; down++) {
                    int y = TornadoMath.min(TornadoMath.max(row + down - RADIUS, 0), n - 1);
                    for (int across = 0; across < WIDTH; across++) {
                        int x = TornadoMath.min(TornadoMath.max(column + across - RADIUS, 0), n - 1);
                        sum += image.get(y * n + x) * weights.get(down * WIDTH + across);
                    }
                }
                blurred.set(row * n + column, sum);
            }
        }
    }
}
