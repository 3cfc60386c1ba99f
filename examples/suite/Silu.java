package suite;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

/** silu: the gate of a transformer's feed-forward layer, in place. */
final class Silu {
    private Silu() {}

    static void activate(FloatArray gate, FloatArray up) {
        for (@Parallel int i = 0; i < gate.getSize(); i++) {
            gate.set(i, silu(gate.get(i)) * up.get(i));
        }
    }

    private static float silu(float x) {
        return x / (1 + TornadoMath.exp(-x));
    }

    static void vector(FloatArray gate, FloatArray up) {
        Cores.STREAM.split(gate.getSize(), (from, to) -> {
            MemorySegment gateLanes = gate.getSegment();
            MemorySegment upLanes = up.getSegment();
            int i = from;
            for (; i <= to - Lanes.WIDTH; i += Lanes.WIDTH) {
                FloatVector x = Lanes.load(gateLanes, i);
                FloatVector silu = x.div(x.neg().lanewise(VectorOperators.EXP).add(1));
                Lanes.store(gateLanes, i, silu.mul(Lanes.load(upLanes, i)));
            }
            for (; i < to; i++) {
                gate.set(i, silu(gate.get(i)) * up.get(i));
            }
        });
    }
}
