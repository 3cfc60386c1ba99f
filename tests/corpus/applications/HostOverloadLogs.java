// A host-only overload of a device helper formats strings.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class HostOverloadLogs {
    static float scale(float v) {
        return v * 2;
    }

    static String scale(String v) {
        return String.format("%s x2", v);
    }

    static double scale(double v) {
        System.out.println(v);
        return Math.floor(v);
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, scale(in.get(i)) + scale(i));
        }
    }
}
