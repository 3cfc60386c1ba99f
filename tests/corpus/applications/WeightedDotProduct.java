// A dot product over Java arrays of a constant size.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.annotations.Reduce;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

public class WeightedDotProduct {
    static final int N = 256;

    static void dot(DoubleArray in, @Reduce DoubleArray out) {
        for (@Parallel int i = 0; i < N; i++) {
            final double x = in.get(i), y = in.get(N - 1 - i);
            out.set(0, out.get(0) + x * y);
        }
    }

    public static void main(String[] args) throws Exception {
        DoubleArray in = new DoubleArray(256);
        DoubleArray out = new DoubleArray(1);
        DoubleArray want = new DoubleArray(1);
        for (int i = 0; i < 256; i++) {
            in.set(i, i + 1);
        }
        TaskGraph graph = new TaskGraph("app")
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, in, out)
                .task("run", WeightedDotProduct::dot, in, out)
                .transferToHost(DataTransferMode.EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        }
        WeightedDotProduct.dot(in, want);
        boolean same = true;
        for (int i = 0; i < want.getSize(); i++) {
            same &= Math.abs(out.get(i) - want.get(i)) <= 1e-3 * Math.max(1, Math.abs(want.get(i)));
        }
        System.out.println(same ? "RESULT ok" : "RESULT mismatch");
    }
}
