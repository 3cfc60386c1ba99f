// RayHitOrNull, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class RayHitOrNullFixed {
    static final class Hit {
        final float t;
        Hit(float t) {
            this.t = t;
        }
    }

    static Hit intersect(float offset) {
        float d = 10000 - offset * offset;
        if (d < 0) {
            return new Hit(-1);
        }
        return new Hit(TornadoMath.sqrt(d));
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            Hit hit = intersect(in.get(i));
            out.set(i, hit.t >= 0 ? hit.t : 0);
        }
    }
}
