// SphereTracer, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.vectors.Float3;

public class SphereTracerFixed {
    static float scene(Float3 p) {
        return Float3.length(p) - 1f;
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float t = 0f, depth = -1f;
            for (int step = 0; step < 128 && depth < 0; step++) {
                float d = scene(new Float3(in.get(i) / 150f, 0f, t - 3f));
                if (d < 0.01f) {
                    depth = t;
                }
                t += Math.min(d, 0.5f);
            }
            out.set(i, depth);
        }
    }
}
