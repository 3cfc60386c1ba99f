package suite;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

/** dft: the discrete Fourier transform, straight from its definition. */
final class Fourier {
    private static final float TURN = (float) (2 * Math.PI);

    private Fourier() {}

    static void transform(FloatArray real, FloatArray imaginary, FloatArray outReal, FloatArray outImaginary, int n) {
        for (@Parallel int k = 0; k < n; k++) {
            frequency(real, imaginary, outReal, outImaginary, n, k);
        }
    }

    private static void frequency(FloatArray real, FloatArray imaginary, FloatArray outReal, FloatArray outImaginary,
            int n, int k) {
        float sumReal = 0;
        float sumImaginary = 0;
        // The phase is k * t modulo n. A float could not hold the whole angle precisely enough.
        int phase = 0;
        for (int t = 0; t < n; t++) {
            float cos = TornadoMath.cos(phase * (TURN / n));
            float sin = TornadoMath.sin(phase * (TURN / n));
            sumReal += real.get(t) * cos + imaginary.get(t) * sin;
            sumImaginary += imaginary.get(t) * cos - real.get(t) * sin;
            phase = (phase + k) % n;
        }
        outReal.set(k, sumReal);
        outImaginary.set(k, sumImaginary);
    }

    /** Each lane has a frequency of its own. */
    static void vector(FloatArray real, FloatArray imaginary, FloatArray outReal, FloatArray outImaginary, int n) {
        Cores.STREAM.split(n, (from, to) -> {
            int k = from;
            for (; k <= to - Lanes.WIDTH; k += Lanes.WIDTH) {
                frequencies(real, imaginary, outReal.getSegment(), outImaginary.getSegment(), n, k);
            }
            for (; k < to; k++) {
                frequency(real, imaginary, outReal, outImaginary, n, k);
            }
        });
    }

    private static void frequencies(FloatArray real, FloatArray imaginary, MemorySegment outReal,
            MemorySegment outImaginary, int n, int k) {
        FloatVector steps = Lanes.all(k).addIndex(1);
        FloatVector sumReal = Lanes.all(0);
        FloatVector sumImaginary = Lanes.all(0);
        FloatVector phase = Lanes.all(0);
        for (int t = 0; t < n; t++) {
            FloatVector cos = phase.mul(TURN / n).lanewise(VectorOperators.COS);
            FloatVector sin = phase.mul(TURN / n).lanewise(VectorOperators.SIN);
            sumReal = sumReal.add(cos.mul(real.get(t)).add(sin.mul(imaginary.get(t))));
            sumImaginary = sumImaginary.add(cos.mul(imaginary.get(t)).sub(sin.mul(real.get(t))));
            phase = phase.add(steps);
            phase = phase.blend(phase.sub(n), phase.compare(VectorOperators.GE, n));
        }
        Lanes.store(outReal, k, sumReal);
        Lanes.store(outImaginary, k, sumImaginary);
    }
}
