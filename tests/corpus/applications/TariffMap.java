// Looks up a rate in a static Map.
import java.util.Map;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class TariffMap {
    private static final Map<Integer, Float> RATES = Map.of(0, 0.1f, 1, 0.2f);

    static float rate(int band) {
        return RATES.getOrDefault(band, 0.3f);
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, in.get(i) * rate(i % 3));
        }
    }
}
