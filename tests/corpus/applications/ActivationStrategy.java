// A task takes its activation as an interface.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class ActivationStrategy {
    interface Activation {
        float apply(float x);
    }

    static final class Relu implements Activation {
        public float apply(float x) {
            return Math.max(0, x);
        }
    }

    static void layer(FloatArray in, FloatArray out, Activation f) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, f.apply(in.get(i) - 50));
        }
    }

    public static void main(String[] args) throws Exception {
        FloatArray in = new FloatArray(256);
        FloatArray out = new FloatArray(256);
        FloatArray want = new FloatArray(256);
        for (int i = 0; i < 256; i++) {
            in.set(i, i + 1);
        }
        var relu = new Relu();
        TaskGraph graph = new TaskGraph("app")
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, in, out, relu)
                .task("run", ActivationStrategy::layer, in, out, relu)
                .transferToHost(DataTransferMode.EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        }
        ActivationStrategy.layer(in, want, relu);
        boolean same = true;
        for (int i = 0; i < want.getSize(); i++) {
            same &= Math.abs(out.get(i) - want.get(i)) <= 1e-3 * Math.max(1, Math.abs(want.get(i)));
        }
        System.out.println(same ? "RESULT ok" : "RESULT mismatch");
    }
}
