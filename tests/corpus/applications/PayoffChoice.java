// Chooses an implementation by data.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class PayoffChoice {
    interface Payoff {
        float at(float spot);
    }

    record Call(float strike) implements Payoff {
        public float at(float spot) {
            return Math.max(0, spot - strike);
        }
    }

    record Put(float strike) implements Payoff {
        public float at(float spot) {
            return Math.max(0, strike - spot);
        }
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float spot = in.get(i);
            Payoff payoff = i % 2 == 0 ? new Call(100) : new Put(100);
            out.set(i, payoff.at(spot));
        }
    }
}
