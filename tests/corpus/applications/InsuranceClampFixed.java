// InsuranceClamp, repaired.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class InsuranceClampFixed {
    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float cap = in.get(255 - i) + 300;
            out.set(i, Math.min(Math.max(in.get(i) * 3, 0f), cap));
        }
    }
}
