package mistakes;

import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public final class Filters {
    private Filters() {}

    public static void brighten(FloatArray levels, float gain) {
        for (@Parallel int i = 0; i < levels.getSize(); i++) {
            levels.set(i, levels.get(i) * gain);
        }
    }

    public static void shiftHue(FloatArray hues, float degrees) {
        for (@Parallel int i = 0; i < hues.getSize(); i++) {
            hues.set(i, Colours.rotate(hues.get(i), degrees));
        }
    }

    public static void invert(FloatArray levels) {
        for (@Parallel int i = 0; i < levels.getSize(); i++) {
            levels.set(i, 1f - Colours.checked(levels.get(i)));
        }
    }

    public static void accumulate(FloatArray levels) {
        for (@Parallel int i = 1; i < levels.getSize(); i++) {
            levels.set(i, levels.get(i) + levels.get(i - 1));
        }
    }
}
