// MaterialSwitch, repaired.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class MaterialSwitchFixed {
    enum Material {
        AIR, WATER, STEEL
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float density = switch (i % 3) {
                case 0 -> 1.2f;
                case 1 -> 1000f;
                default -> 7800f;
            };
            out.set(i, density * in.get(i));
        }
    }
}
