// Elements of a `short[]` are added under a condition.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class NarrowTotalUnderIf {
    static void apply(short[] in, IntArray out) {
        for (@Parallel int i = 0; i < in.length; i++) {
            int count = 5 + (i & 7);
            int sum = 0;
            for (int k = 0; k < count; k++) {
                if (in[(i + k) & 255] > 0) {
                    sum += in[(i + k) & 255];
                }
            }
            out.set(i, sum);
        }
    }

    public static void main(String[] args) throws Exception {
        short[] in = new short[256];
        IntArray out = new IntArray(256), expected = new IntArray(256);
        for (int i = 0; i < 256; i++) {
            in[i] = (short) (i * 250 - 32000);
        }
        TaskGraph graph = new TaskGraph("s0")
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, in, out)
                .task("t0", NarrowTotalUnderIf::apply, in, out)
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
