package suite;

import java.lang.foreign.MemorySegment;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

/** mxm: the product of two square matrices. */
final class MatrixProduct {
    private MatrixProduct() {}

    static void multiply(FloatArray a, FloatArray b, FloatArray product, int n) {
        for (@Parallel int row = 0; row < n; row++) {
            for (@Parallel int column = 0; column < n; column++) {
                float sum = 0;
                for (int k = 0; k < n; k++) {
                    sum += a.get(row * n + k) * b.get(k * n + column);
                }
                product.set(row * n + column, sum);
            }
        }
    }

    /** Adds up scaled rows of b, so that every load is contiguous. */
    static void vector(FloatArray a, FloatArray b, FloatArray product, int n) {
        Cores.STREAM.split(n, (from, to) -> {
            MemorySegment right = b.getSegment();
            MemorySegment sums = product.getSegment();
            sums.asSlice((long) from * n * Float.BYTES, (long) (to - from) * n * Float.BYTES).fill((byte) 0);
            for (int row = from; row < to; row++) {
                for (int k = 0; k < n; k++) {
                    float factor = a.get(row * n + k);
                    int column = 0;
                    for (; column <= n - Lanes.WIDTH; column += Lanes.WIDTH) {
                        int at = row * n + column;
                        Lanes.store(sums, at, Lanes.load(right, k * n + column).mul(factor).add(Lanes.load(sums, at)));
                    }
                    for (; column < n; column++) {
                        product.set(row * n + column, product.get(row * n + column) + factor * b.get(k * n + column));
                    }
                }
            }
        });
    }
}
