package suite;

import java.lang.foreign.MemorySegment;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

/** saxpy: a scaled vector plus another. */
final class Saxpy {
    private Saxpy() {}

    static void saxpy(float alpha, FloatArray x, FloatArray y, FloatArray result) {
        for (@Parallel int i = 0; i < result.getSize(); i++) {
            result.set(i, alpha * x.get(i) + y.get(i));
        }
    }

    static void vector(float alpha, FloatArray x, FloatArray y, FloatArray result) {
        Cores.STREAM.split(result.getSize(), (from, to) -> {
            MemorySegment xLanes = x.getSegment();
            MemorySegment yLanes = y.getSegment();
            MemorySegment resultLanes = result.getSegment();
            int i = from;
            for (; i <= to - Lanes.WIDTH; i += Lanes.WIDTH) {
                Lanes.store(resultLanes, i, Lanes.load(xLanes, i).mul(alpha).add(Lanes.load(yLanes, i)));
            }
            for (; i < to; i++) {
                result.set(i, alpha * x.get(i) + y.get(i));
            }
        });
    }
}
