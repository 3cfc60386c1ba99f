package suite;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** montecarlo: throws darts at a square and marks those in its quarter circle. The marks average a quarter of pi. */
final class MonteCarlo {
    private static final VectorSpecies<Integer> SPECIES = IntVector.SPECIES_PREFERRED;
    private static final int SPREAD = 0x2F6B4C95;
    private static final int STIR = 0x5D38A7E3;
    private static final int SIDE = 1 << 15;

    private MonteCarlo() {}

    static void throwDarts(IntArray hits) {
        for (@Parallel int i = 0; i < hits.getSize(); i++) {
            hits.set(i, dart(i));
        }
    }

    /** The dart's position is a hash of its index. The shifts are signed, since TornadoVM 5.2 miscompiles others. */
    private static int dart(int index) {
        int hash = index * SPREAD;
        hash = (hash ^ hash >> 15) * STIR;
        hash = (hash ^ hash >> 13) * SPREAD;
        int x = hash >> 16 & SIDE - 1;
        int y = (hash ^ hash >> 17) & SIDE - 1;
        return x * x + y * y < SIDE * SIDE ? 1 : 0;
    }

    static void vector(IntArray hits) {
        Cores.STREAM.split(hits.getSize(), (from, to) -> {
            MemorySegment marks = hits.getSegment();
            IntVector lanes = IntVector.zero(SPECIES).addIndex(1);
            int i = from;
            for (; i <= to - SPECIES.length(); i += SPECIES.length()) {
                IntVector hash = fold(fold(lanes.add(i).mul(SPREAD), 15).mul(STIR), 13).mul(SPREAD);
                IntVector x = hash.lanewise(VectorOperators.ASHR, 16).and(SIDE - 1);
                IntVector y = fold(hash, 17).and(SIDE - 1);
                IntVector.zero(SPECIES).blend(1, x.mul(x).add(y.mul(y)).lt(SIDE * SIDE))
                        .intoMemorySegment(marks, (long) i * Integer.BYTES, ByteOrder.nativeOrder());
            }
            for (; i < to; i++) {
                hits.set(i, dart(i));
            }
        });
    }

    private static IntVector fold(IntVector hash, int shift) {
        return hash.lanewise(VectorOperators.XOR, hash.lanewise(VectorOperators.ASHR, shift));
    }
}
