// A state object updated in place by a step method.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

public class RungeKuttaState {
    static final class State {
        double x, v;
        void step(double dt) {
            double a = -x;
            v += a * dt;
            x += v * dt;
        }
    }

    public static void compute(DoubleArray in, DoubleArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            State s = new State();
            s.x = in.get(i);
            for (int t = 0; t < 200; t++) {
                s.step(0.01);
            }
            out.set(i, s.x);
        }
    }
}
