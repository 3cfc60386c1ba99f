// Black-Scholes with constants that the host computes.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.math.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class BlackScholesCall {
    private static final float INV_ROOT = (float) (1 / Math.sqrt(2 * Math.PI));
    private static final float DAYS = Math.round(365.25f);
    private static final int PATHS = Integer.getInteger("paths", 4);

    static float cnd(float x) {
        float k = 1 / (1 + 0.2316419f * Math.abs(x));
        float w = 1 - INV_ROOT * TornadoMath.exp(-x * x / 2) * k * (0.3193815f + k * (-0.3565638f + k * 1.781478f));
        if (x < 0) {
            return 1 - w;
        }
        return w;
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float s = Math.abs(in.get(i)) + 1, t = 90 / DAYS;
            float d1 = (TornadoMath.log(s / 100) + 0.07f * t) / (0.3f * TornadoMath.sqrt(t));
            out.set(i, PATHS * (s * cnd(d1) - 100 * cnd(d1 - 0.1f)));
        }
    }
}
