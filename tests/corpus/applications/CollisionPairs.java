// Leaves two loops with a labelled break.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class CollisionPairs {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int hit = -1;
            pairs: for (int a = 0; a < in.getSize(); a++) {
                for (int b = 0; b < a; b++) {
                    if (in.get(a) * in.get(b) == in.get(i)) {
                        hit = a;
                        break pairs;
                    }
                }
            }
            out.set(i, hit);
        }
    }
}
