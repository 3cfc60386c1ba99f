// Digits from a `char[]` are put together into a number.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class NarrowTotalOfDigits {
    static void apply(char[] in, IntArray out) {
        for (@Parallel int i = 0; i < in.length; i++) {
            int digits = 5 + (i & 3);
            int value = 0;
            for (int k = 0; k < digits; k++) {
                value = value * 10 + in[(i + k) & 255] - '0';
            }
            out.set(i, value);
        }
    }

    public static void main(String[] args) throws Exception {
        char[] in = new char[256];
        IntArray out = new IntArray(256), expected = new IntArray(256);
        for (int i = 0; i < 256; i++) {
            in[i] = (char) ('0' + i % 10);
        }
        TaskGraph graph = new TaskGraph("s0")
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, in, out)
                .task("t0", NarrowTotalOfDigits::apply, in, out)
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
