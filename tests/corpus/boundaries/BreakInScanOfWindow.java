// A scan from 1 up to the index plus an argument always makes a trip.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class BreakInScanOfWindow {
    static void apply(IntArray in, IntArray out, int width) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int sum = 500;
            for (int k = 1; k < i + width; k++) {
                sum += in.get(k & 255);
                if (sum > 530) {
                    break;
                }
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
                .task("t0", BreakInScanOfWindow::apply, in, out, 5)
                .transferToHost(DataTransferMode.EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        }
        apply(in, expected, 5);
        boolean ok = true;
        for (int i = 0; i < out.getSize(); i++) {
            ok &= out.get(i) == expected.get(i);
        }
        System.out.println(ok ? "RESULT ok" : "RESULT mismatch");
    }
}
