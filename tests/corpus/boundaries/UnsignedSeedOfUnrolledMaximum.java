// A masked byte starts a maximum of plain integers, in a loop that is unrolled.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class UnsignedSeedOfUnrolledMaximum {
    static void apply(ByteArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int best = in.get(i) & 0xFF;
            for (int k = 1; k < 4; k++) {
                best = Math.max(best, in.get((i + k) & 255) * 3);
            }
            out.set(i, best);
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
                .task("t0", UnsignedSeedOfUnrolledMaximum::apply, in, out)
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
