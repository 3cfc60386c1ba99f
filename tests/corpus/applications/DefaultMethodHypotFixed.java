// DefaultMethodHypot, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class DefaultMethodHypotFixed {
    interface Planar {
        float x();
        float y();
        default float norm() {
            return (float) Math.sqrt(x() * x() + y() * y());
        }
    }

    record Velocity(float x, float y) implements Planar {
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, new Velocity(in.get(i), 3).norm());
        }
    }
}
