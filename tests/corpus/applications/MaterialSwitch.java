// Switches on an enum chosen by data.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class MaterialSwitch {
    enum Material {
        AIR, WATER, STEEL
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            Material m = Material.values()[i % 3];
            float density = switch (m) {
                case AIR -> 1.2f;
                case WATER -> 1000f;
                default -> 7800f;
            };
            out.set(i, density * in.get(i));
        }
    }
}
