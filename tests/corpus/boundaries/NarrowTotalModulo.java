// A checksum over a `byte[]` takes a remainder on each trip.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class NarrowTotalModulo {
    static void apply(byte[] in, IntArray out) {
        for (@Parallel int i = 0; i < in.length; i++) {
            int count = 5 + (i & 7);
            int sum = 0;
            for (int k = 0; k < count; k++) {
                sum = (sum + in[(i + k) & 255]) % 1000;
            }
            out.set(i, sum);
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
                .task("t0", NarrowTotalModulo::apply, in, out)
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
