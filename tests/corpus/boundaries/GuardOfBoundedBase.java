// A remainder keeps all four elements within the array, so the loop's guard is decided early.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class GuardOfBoundedBase {
    static void apply(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int base = (i % 16) * 4;
            int sum = 0;
            for (int k = 0; k < 4 && base + k < 256; k++) {
                sum += in.get(base + k);
            }
            out.set(i, sum);
        }
    }

    public static void main(String[] args) throws Exception {
        IntArray in = new IntArray(256);
        IntArray out = new IntArray(256), expected = new IntArray(256);
        for (int i = 0; i < 256; i++) {
            in.set(i, i % 9);
        }
        TaskGraph graph = new TaskGraph("s0")
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, in, out)
                .task("t0", GuardOfBoundedBase::apply, in, out)
                .transferToHost(DataTransferMode.EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        }
        apply(in, expected);
        boolean ok = true;
        for (int i = 0; i < out.getSize(); i++) {
            ok &= out.get(i) == expected.get(i);
        }
        System.out.println(ok ? "RESULT ok" : "RESULT mismatch");
    }
}
