package suite;

import java.lang.foreign.MemorySegment;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

/** rmsnorm: scales a vector by its root mean square and by weights, in one work-group. */
final class RmsNorm {
    private static final float EPSILON = 1e-5f;

    private RmsNorm() {}

    static void normalise(KernelContext context, FloatArray x, FloatArray weights, FloatArray result) {
        float[] scratch = context.allocateFloatLocalArray(WorkGroup.LARGEST);
        float squares = 0;
        for (int i = context.localIdx; i < x.getSize(); i += context.localGroupSizeX) {
            squares += x.get(i) * x.get(i);
        }
        float scale = scale(WorkGroup.sum(context, scratch, squares), x.getSize());
        for (int i = context.localIdx; i < x.getSize(); i += context.localGroupSizeX) {
            result.set(i, scale * x.get(i) * weights.get(i));
        }
    }

    private static float scale(float squares, int count) {
        return 1 / TornadoMath.sqrt(squares / count + EPSILON);
    }

    static void sequential(FloatArray x, FloatArray weights, FloatArray result) {
        on(Cores.ONE, x, weights, result);
    }

    static void streams(FloatArray x, FloatArray weights, FloatArray result) {
        on(Cores.STREAM, x, weights, result);
    }

    static void threads(FloatArray x, FloatArray weights, FloatArray result) {
        on(Cores.THREADS, x, weights, result);
    }

    private static void on(Cores cores, FloatArray x, FloatArray weights, FloatArray result) {
        float scale = scale(cores.reduce(x.getSize(), Double::sum, (from, to) -> {
            double squares = 0;
            for (int i = from; i < to; i++) {
                squares += x.get(i) * x.get(i);
            }
            return squares;
        }), x.getSize());
        cores.split(x.getSize(), (from, to) -> weigh(x, weights, result, scale, from, to));
    }

    private static void weigh(FloatArray x, FloatArray weights, FloatArray result, float scale, int from, int to) {
        for (int i = from; i < to; i++) {
            result.set(i, scale * x.get(i) * weights.get(i));
        }
    }

    static void vector(FloatArray x, FloatArray weights, FloatArray result) {
        float scale = scale(Cores.STREAM.reduce(x.getSize(), Double::sum,
                (from, to) -> MatrixVector.dot(x, from, x, from, to - from)), x.getSize());
        Cores.STREAM.split(x.getSize(), (from, to) -> {
            MemorySegment xLanes = x.getSegment();
            MemorySegment weightLanes = weights.getSegment();
            MemorySegment resultLanes = result.getSegment();
            int i = from;
            for (; i <= to - Lanes.WIDTH; i += Lanes.WIDTH) {
                Lanes.store(resultLanes, i, Lanes.load(xLanes, i).mul(scale).mul(Lanes.load(weightLanes, i)));
            }
            weigh(x, weights, result, scale, i, to);
        });
    }
}
