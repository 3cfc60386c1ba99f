package suite;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

/** mxv: a square matrix times a vector. */
final class MatrixVector {
    private MatrixVector() {}

    static void multiply(FloatArray matrix, FloatArray x, FloatArray product, int n) {
        for (@Parallel int row = 0; row < n; row++) {
            float sum = 0;
            for (int column = 0; column < n; column++) {
                sum += matrix.get(row * n + column) * x.get(column);
            }
            product.set(row, sum);
        }
    }

    static void vector(FloatArray matrix, FloatArray x, FloatArray product, int n) {
        Cores.STREAM.split(n, (from, to) -> {
            for (int row = from; row < to; row++) {
                product.set(row, dot(matrix, row * n, x, 0, n));
            }
        });
    }

    static float dot(FloatArray a, int aStart, FloatArray b, int bStart, int length) {
        MemorySegment left = a.getSegment();
        MemorySegment right = b.getSegment();
        FloatVector sums = Lanes.all(0);
        int i = 0;
        for (; i <= length - Lanes.WIDTH; i += Lanes.WIDTH) {
            sums = sums.add(Lanes.load(left, aStart + i).mul(Lanes.load(right, bStart + i)));
        }
        float sum = sums.reduceLanes(VectorOperators.ADD);
        for (; i < length; i++) {
            sum += a.get(aStart + i) * b.get(bStart + i);
        }
        return sum;
    }
}
