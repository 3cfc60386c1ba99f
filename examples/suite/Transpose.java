package suite;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

/** mt: the transpose of a square matrix. */
final class Transpose {
    private Transpose() {}

    static void transpose(FloatArray matrix, FloatArray transposed, int n) {
        for (@Parallel int row = 0; row < n; row++) {
            for (@Parallel int column = 0; column < n; column++) {
                transposed.set(column * n + row, matrix.get(row * n + column));
            }
        }
    }

    /** Turns one square tile at a time, so that both matrices are read and written in whole vectors. */
    static void vector(FloatArray matrix, FloatArray transposed, int n) {
        int tiled = Lanes.SPECIES.loopBound(n);
        Cores.STREAM.split(tiled / Lanes.WIDTH, (from, to) -> {
            MemorySegment source = matrix.getSegment();
            MemorySegment target = transposed.getSegment();
            float[] tile = new float[Lanes.WIDTH * Lanes.WIDTH];
            int[] firstColumn = new int[Lanes.WIDTH];
            Arrays.setAll(firstColumn, lane -> lane * Lanes.WIDTH);
            for (int row = from * Lanes.WIDTH; row < to * Lanes.WIDTH; row += Lanes.WIDTH) {
                for (int column = 0; column < tiled; column += Lanes.WIDTH) {
                    for (int i = 0; i < Lanes.WIDTH; i++) {
                        Lanes.load(source, (row + i) * n + column).intoArray(tile, i * Lanes.WIDTH);
                    }
                    for (int i = 0; i < Lanes.WIDTH; i++) {
                        FloatVector turned = FloatVector.fromArray(Lanes.SPECIES, tile, i, firstColumn, 0);
                        Lanes.store(target, (column + i) * n + row, turned);
                    }
                }
            }
        });
        for (int edge = tiled; edge < n; edge++) {
            for (int i = 0; i < n; i++) {
                transposed.set(edge * n + i, matrix.get(i * n + edge));
                transposed.set(i * n + edge, matrix.get(edge * n + i));
            }
        }
    }
}
