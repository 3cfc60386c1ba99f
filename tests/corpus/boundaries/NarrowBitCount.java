// The bits of a negative element of a `byte[]` are counted.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class NarrowBitCount {
    static void apply(byte[] in, FloatArray out) {
        for (@Parallel int i = 0; i < in.length; i++) {
            out.set(i, Integer.bitCount(in[i]));
        }
    }

    public static void main(String[] args) throws Exception {
        byte[] in = new byte[256];
        FloatArray out = new FloatArray(256), expected = new FloatArray(256);
        for (int i = 0; i < 256; i++) {
            in[i] = (byte) (i % 256 - 128);
        }
        TaskGraph graph = new TaskGraph("s0")
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, in, out)
                .task("t0", NarrowBitCount::apply, in, out)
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
