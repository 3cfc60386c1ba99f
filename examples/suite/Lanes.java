package suite;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** Moves vectors in and out of arrays. getSegment() makes a new object, so callers take it outside their loops. */
final class Lanes {
    static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
    static final int WIDTH = SPECIES.length();

    private Lanes() {}

    static FloatVector all(float value) {
        return FloatVector.broadcast(SPECIES, value);
    }

    static FloatVector load(MemorySegment floats, int index) {
        return FloatVector.fromMemorySegment(SPECIES, floats, (long) index * Float.BYTES,
                ByteOrder.nativeOrder());
    }

    static void store(MemorySegment floats, int index, FloatVector values) {
        values.intoMemorySegment(floats, (long) index * Float.BYTES, ByteOrder.nativeOrder());
    }
}
