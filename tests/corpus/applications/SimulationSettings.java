// A settings object as a task argument.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class SimulationSettings {
    static final class Settings {
        static final String NAME = "drag";
        final float dt;
        final int steps;
        Settings(float dt, int steps) {
            if (steps < 1) {
                throw new IllegalArgumentException(NAME);
            }
            this.dt = dt;
            this.steps = steps;
        }
        float dt() {
            return dt;
        }
    }

    static void advance(Settings s, FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float v = in.get(i);
            for (int k = 0; k < s.steps; k++) {
                v -= 0.1f * v * s.dt();
            }
            out.set(i, v);
        }
    }

    public static void main(String[] args) throws Exception {
        FloatArray in = new FloatArray(256);
        FloatArray out = new FloatArray(256);
        FloatArray want = new FloatArray(256);
        for (int i = 0; i < 256; i++) {
            in.set(i, i + 1);
        }
        var settings = new Settings(0.1f, 40);
        TaskGraph graph = new TaskGraph("app")
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, in, out, settings)
                .task("run", SimulationSettings::advance, settings, in, out)
                .transferToHost(DataTransferMode.EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        }
        SimulationSettings.advance(settings, in, want);
        boolean same = true;
        for (int i = 0; i < want.getSize(); i++) {
            same &= Math.abs(out.get(i) - want.get(i)) <= 1e-3 * Math.max(1, Math.abs(want.get(i)));
        }
        System.out.println(same ? "RESULT ok" : "RESULT mismatch");
    }
}
