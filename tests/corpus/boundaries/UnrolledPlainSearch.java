// Sixteen unrolled trips each `continue`, or else store and leave.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class UnrolledPlainSearch {
    static void apply(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, -1);
            for (int k = 0; k < 16; k++) {
                if (in.get((i + k) & 255) < 7) {
                    continue;
                }
                out.set(i, k);
                break;
            }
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
                .task("t0", UnrolledPlainSearch::apply, in, out)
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
