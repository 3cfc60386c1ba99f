// Logging and checks behind a flag that is off.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class DebugFlagOff {
    static final class Config {
        static final boolean DEBUG = false;
        static final int LEVEL = 0;
        static boolean tracing() {
            return LEVEL > 2;
        }
    }

    static void log(String what, float v) {
        if (!Config.DEBUG) {
            return;
        }
        System.out.println(what + v);
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            log("in", in.get(i));
            if (Config.tracing() && in.get(i) < 0) {
                throw new IllegalStateException("negative " + i);
            }
            out.set(i, in.get(i) + 1);
        }
    }
}
