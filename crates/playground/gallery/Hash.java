// TornadoVM 5.2.0 compiles >>> as the signed >> for OpenCL. Nothing fails, but
// half of the keys land in the wrong bucket.
//
// The simulator follows Java, so Run shows the values that you should get.
// Choose another TornadoVM above to see the finding follow the evidence.

import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class Hash {

    public static void toBuckets(IntArray keys, IntArray buckets) {
        for (@Parallel int i = 0; i < keys.getSize(); i++) {
            int mixed = keys.get(i) * 0x9E3779B1;
            buckets.set(i, mixed >>> 24);
        }
    }
}
