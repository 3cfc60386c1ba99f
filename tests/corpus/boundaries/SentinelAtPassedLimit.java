// A chosen constant is compared with an argument, and leads past the loop.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class SentinelAtPassedLimit {
    static void apply(IntArray in, IntArray out, int width) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int count = in.get(i);
            int sum = 0;
            int weight = count < 3 ? 5 : in.get(255 - i);
            if (weight > width) {
                for (int k = 0; k < count; k++) {
                    sum += in.get(k);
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
                .task("t0", SentinelAtPassedLimit::apply, in, out, 5)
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
