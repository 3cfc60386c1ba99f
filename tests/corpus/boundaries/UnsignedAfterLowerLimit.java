// A masked byte is limited from below, and then centred.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class UnsignedAfterLowerLimit {
    static void apply(ByteArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int level = in.get(i) & 0xFF;
            if (level < 20) {
                level = 20;
            }
            out.set(i, level - 128);
        }
    }

    public static void main(String[] args) throws Exception {
        ByteArray in = new ByteArray(256);
        FloatArray out = new FloatArray(256), expected = new FloatArray(256);
        for (int i = 0; i < 256; i++) {
            in.set(i, (byte) (i * 37));
        }
        TaskGraph graph = new TaskGraph("s0")
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, in, out)
                .task("t0", UnsignedAfterLowerLimit::apply, in, out)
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
