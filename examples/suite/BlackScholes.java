package suite;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

/** blackscholes: the prices of a European call and put, one year out, for each price of a share. */
final class BlackScholes {
    private static final float STRIKE = 100;
    private static final float RATE = 0.03f;
    private static final float VOLATILITY = 0.35f;
    private static final float DRIFT = RATE + VOLATILITY * VOLATILITY / 2;
    private static final float DISCOUNTED_STRIKE = (float) (STRIKE * Math.exp(-RATE));

    // The coefficients of Zelen and Severo's approximation of the normal distribution's tail.
    private static final float P = 0.2316419f;
    private static final float B1 = 0.31938153f;
    private static final float B2 = -0.35656378f;
    private static final float B3 = 1.7814779f;
    private static final float B4 = -1.8212560f;
    private static final float B5 = 1.3302744f;
    private static final float PEAK_DENSITY = 0.39894228f;

    private BlackScholes() {}

    static void price(FloatArray spots, FloatArray calls, FloatArray puts) {
        for (@Parallel int i = 0; i < spots.getSize(); i++) {
            priceOne(spots, calls, puts, i);
        }
    }

    private static void priceOne(FloatArray spots, FloatArray calls, FloatArray puts, int i) {
        float spot = spots.get(i);
        float d = (TornadoMath.log(spot / STRIKE) + DRIFT) / VOLATILITY;
        float call = spot * normal(d) - DISCOUNTED_STRIKE * normal(d - VOLATILITY);
        calls.set(i, call);
        puts.set(i, call - spot + DISCOUNTED_STRIKE);
    }

    private static float normal(float x) {
        float t = 1 / (1 + P * TornadoMath.abs(x));
        float series = ((((B5 * t + B4) * t + B3) * t + B2) * t + B1) * t;
        float tail = PEAK_DENSITY * TornadoMath.exp(-0.5f * x * x) * series;
        return x < 0 ? tail : 1 - tail;
    }

    static void vector(FloatArray spots, FloatArray calls, FloatArray puts) {
        Cores.STREAM.split(spots.getSize(), (from, to) -> {
            MemorySegment spotLanes = spots.getSegment();
            MemorySegment callLanes = calls.getSegment();
            MemorySegment putLanes = puts.getSegment();
            int i = from;
            for (; i <= to - Lanes.WIDTH; i += Lanes.WIDTH) {
                // The results' slots pass values to normal(), which is too large to inline: vectors would be boxed.
                FloatVector d = Lanes.load(spotLanes, i).div(STRIKE).lanewise(VectorOperators.LOG).add(DRIFT)
                        .div(VOLATILITY);
                Lanes.store(callLanes, i, d);
                Lanes.store(putLanes, i, d.sub(VOLATILITY));
                normal(callLanes, i);
                normal(putLanes, i);
                FloatVector spot = Lanes.load(spotLanes, i);
                FloatVector call = spot.mul(Lanes.load(callLanes, i))
                        .sub(Lanes.load(putLanes, i).mul(DISCOUNTED_STRIKE));
                Lanes.store(callLanes, i, call);
                Lanes.store(putLanes, i, call.sub(spot).add(DISCOUNTED_STRIKE));
            }
            for (; i < to; i++) {
                priceOne(spots, calls, puts, i);
            }
        });
    }

    private static void normal(MemorySegment values, int i) {
        FloatVector x = Lanes.load(values, i);
        FloatVector t = Lanes.all(1).div(x.abs().mul(P).add(1));
        FloatVector series = t.mul(B5).add(B4).mul(t).add(B3).mul(t).add(B2).mul(t).add(B1).mul(t);
        FloatVector tail = x.mul(x).mul(-0.5f).lanewise(VectorOperators.EXP).mul(PEAK_DENSITY).mul(series);
        Lanes.store(values, i, tail.neg().add(1).blend(tail, x.lt(0)));
    }
}
