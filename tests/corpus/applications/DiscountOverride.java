// A task argument overrides the method that the kernel calls.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class DiscountOverride {
    static class Curve {
        float factor(float t) {
            return 1;
        }
    }

    static class Flat extends Curve {
        @Override float factor(float t) {
            return 1 / (1 + 0.05f * t);
        }
    }

    static void discount(Curve curve, FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, 100 * curve.factor(in.get(i)));
        }
    }

    public static void main(String[] args) throws Exception {
        FloatArray in = new FloatArray(256);
        FloatArray out = new FloatArray(256);
        FloatArray want = new FloatArray(256);
        for (int i = 0; i < 256; i++) {
            in.set(i, i + 1);
        }
        var curve = new Flat();
        TaskGraph graph = new TaskGraph("app")
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, in, out, curve)
                .task("run", DiscountOverride::discount, curve, in, out)
                .transferToHost(DataTransferMode.EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        }
        DiscountOverride.discount(curve, in, want);
        boolean same = true;
        for (int i = 0; i < want.getSize(); i++) {
            same &= Math.abs(out.get(i) - want.get(i)) <= 1e-3 * Math.max(1, Math.abs(want.get(i)));
        }
        System.out.println(same ? "RESULT ok" : "RESULT mismatch");
    }
}
