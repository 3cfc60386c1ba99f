// CollisionPairs, repaired.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class CollisionPairsFixed {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int hit = -1;
            for (int a = 0; a < in.getSize() && hit < 0; a++) {
                for (int b = 0; b < a && hit < 0; b++) {
                    if (in.get(a) * in.get(b) == in.get(i)) {
                        hit = a;
                    }
                }
            }
            out.set(i, hit);
        }
    }
}
