// PositiveMass, repaired.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class PositiveMassFixed {
    record Body(float mass) {
        Body {
            if (mass <= 0) {
                mass = 1;
            }
        }
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, new Body(in.get(i)).mass() * 9.81f);
        }
    }
}
