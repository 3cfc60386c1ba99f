// A record's constructor checks its argument.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class PositiveMass {
    record Body(float mass) {
        Body {
            if (mass <= 0) {
                throw new IllegalArgumentException("mass");
            }
        }
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, new Body(in.get(i)).mass() * 9.81f);
        }
    }
}
