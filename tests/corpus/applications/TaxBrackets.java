// Early returns outside any loop.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class TaxBrackets {
    static float tax(float income) {
        if (income < 50) return 0;
        if (income < 100) return (income - 50) * 0.2f;
        float base = 0;
        for (int k = 0; k < (int) income % 5; k++) {
            base += k;
        }
        return base + income * 0.4f;
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, tax(in.get(i)));
        }
    }
}
