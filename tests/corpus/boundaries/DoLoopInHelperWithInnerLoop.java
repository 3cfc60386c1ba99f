// A helper's `do` loop starts with another loop, and its caller then branches.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class DoLoopInHelperWithInnerLoop {
    static int total(int count, int x) {
        int sum = 0;
        int round = 0;
        do {
            for (int k = 0; k < count; k++) {
                sum += x ^ k;
            }
            round++;
        } while (round < 4);
        return sum;
    }

    static void apply(IntArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, total(in.get(i), i) > 500 ? 1f : 2f);
        }
    }

    public static void main(String[] args) throws Exception {
        IntArray in = new IntArray(256);
        FloatArray out = new FloatArray(256), expected = new FloatArray(256);
        for (int i = 0; i < 256; i++) {
            in.set(i, i % 9);
        }
        TaskGraph graph = new TaskGraph("s0")
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, in, out)
                .task("t0", DoLoopInHelperWithInnerLoop::apply, in, out)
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
