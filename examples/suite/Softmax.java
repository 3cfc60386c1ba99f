package suite;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

/** softmax: turns scores into probabilities, in place and in one work-group. */
final class Softmax {
    private Softmax() {}

    static void softmax(KernelContext context, FloatArray x) {
        float[] maxima = context.allocateFloatLocalArray(WorkGroup.LARGEST);
        float[] sums = context.allocateFloatLocalArray(WorkGroup.LARGEST);
        float ownMax = -Float.MAX_VALUE;
        for (int i = context.localIdx; i < x.getSize(); i += context.localGroupSizeX) {
            ownMax = TornadoMath.max(ownMax, x.get(i));
        }
        float max = WorkGroup.max(context, maxima, ownMax);
        float ownSum = 0;
        for (int i = context.localIdx; i < x.getSize(); i += context.localGroupSizeX) {
            float power = TornadoMath.exp(x.get(i) - max);
            x.set(i, power);
            ownSum += power;
        }
        float sum = WorkGroup.sum(context, sums, ownSum);
        for (int i = context.localIdx; i < x.getSize(); i += context.localGroupSizeX) {
            x.set(i, x.get(i) / sum);
        }
    }

    static void sequential(FloatArray x) {
        on(Cores.ONE, x);
    }

    static void streams(FloatArray x) {
        on(Cores.STREAM, x);
    }

    static void threads(FloatArray x) {
        on(Cores.THREADS, x);
    }

    private static void on(Cores cores, FloatArray x) {
        float max = cores.reduce(x.getSize(), Math::max, (from, to) -> max(x, from, to));
        float sum = cores.reduce(x.getSize(), Double::sum, (from, to) -> raise(x, max, from, to));
        cores.split(x.getSize(), (from, to) -> divide(x, sum, from, to));
    }

    private static float max(FloatArray x, int from, int to) {
        float max = -Float.MAX_VALUE;
        for (int i = from; i < to; i++) {
            max = Math.max(max, x.get(i));
        }
        return max;
    }

    private static double raise(FloatArray x, float max, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            float power = TornadoMath.exp(x.get(i) - max);
            x.set(i, power);
            sum += power;
        }
        return sum;
    }

    private static void divide(FloatArray x, float sum, int from, int to) {
        for (int i = from; i < to; i++) {
            x.set(i, x.get(i) / sum);
        }
    }

    static void vector(FloatArray x) {
        MemorySegment lanes = x.getSegment();
        float max = Cores.STREAM.reduce(x.getSize(), Math::max, (from, to) -> {
            FloatVector maxima = Lanes.all(-Float.MAX_VALUE);
            int i = from;
            for (; i <= to - Lanes.WIDTH; i += Lanes.WIDTH) {
                maxima = maxima.max(Lanes.load(lanes, i));
            }
            return Math.max(maxima.reduceLanes(VectorOperators.MAX), max(x, i, to));
        });
        float sum = Cores.STREAM.reduce(x.getSize(), Double::sum, (from, to) -> {
            FloatVector sums = Lanes.all(0);
            int i = from;
            for (; i <= to - Lanes.WIDTH; i += Lanes.WIDTH) {
                FloatVector powers = Lanes.load(lanes, i).sub(max).lanewise(VectorOperators.EXP);
                Lanes.store(lanes, i, powers);
                sums = sums.add(powers);
            }
            return sums.reduceLanes(VectorOperators.ADD) + raise(x, max, i, to);
        });
        Cores.STREAM.split(x.getSize(), (from, to) -> {
            int i = from;
            for (; i <= to - Lanes.WIDTH; i += Lanes.WIDTH) {
                Lanes.store(lanes, i, Lanes.load(lanes, i).div(sum));
            }
            divide(x, sum, i, to);
        });
    }
}
