// An unrolled loop adds unsigned terms to a loaded value, which is then widened.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

public class UnsignedSumOntoLoad {
    static void apply(ByteArray in, LongArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int sum = in.get(255 - i);
            for (int k = 0; k < 4; k++) {
                sum += ((in.get((i + k) & 255) & 0xFF) - 128) * in.get(k);
            }
            out.set(i, sum * 1000L);
        }
    }

    public static void main(String[] args) throws Exception {
        ByteArray in = new ByteArray(256);
        LongArray out = new LongArray(256), expected = new LongArray(256);
        for (int i = 0; i < 256; i++) {
            in.set(i, (byte) (i * 7));
        }
        TaskGraph graph = new TaskGraph("s0")
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, in, out)
                .task("t0", UnsignedSumOntoLoad::apply, in, out)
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
