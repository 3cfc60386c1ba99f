// Masked bytes are summed over a radius that is an argument, and the sum is limited.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class UnsignedSumOverRadius {
    static void apply(ByteArray in, IntArray out, int width) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int sum = 0;
            for (int k = -width; k <= width; k++) {
                sum += in.get((i + k) & 255) & 0xFF;
            }
            out.set(i, Math.min(255, sum / 11));
        }
    }

    public static void main(String[] args) throws Exception {
        ByteArray in = new ByteArray(256);
        IntArray out = new IntArray(256), expected = new IntArray(256);
        for (int i = 0; i < 256; i++) {
            in.set(i, (byte) (i * 37));
        }
        TaskGraph graph = new TaskGraph("s0")
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, in, out)
                .task("t0", UnsignedSumOverRadius::apply, in, out, 5)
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
