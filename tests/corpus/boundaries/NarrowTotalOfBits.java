// The lowest bits of a `byte[]` are packed into a number.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class NarrowTotalOfBits {
    static void apply(byte[] in, IntArray out) {
        for (@Parallel int i = 0; i < in.length; i++) {
            int count = 5 + (i & 7);
            int bits = 0;
            for (int k = 0; k < count; k++) {
                bits = (bits << 1) + (in[(i + k) & 255] & 1);
            }
            out.set(i, bits);
        }
    }

    public static void main(String[] args) throws Exception {
        byte[] in = new byte[256];
        IntArray out = new IntArray(256), expected = new IntArray(256);
        for (int i = 0; i < 256; i++) {
            in[i] = (byte) (i % 100);
        }
        TaskGraph graph = new TaskGraph("s0")
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, in, out)
                .task("t0", NarrowTotalOfBits::apply, in, out)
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
