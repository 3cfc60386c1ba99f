// The result of `Byte.toUnsignedInt` is cast straight back to a `byte`.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;

public class NarrowToUnsignedIntAndBack {
    static void apply(byte[] in, ByteArray out) {
        for (@Parallel int i = 0; i < in.length; i++) {
            out.set(i, (byte) (Byte.toUnsignedInt(in[i]) ^ 0x5A));
        }
    }

    public static void main(String[] args) throws Exception {
        byte[] in = new byte[256];
        ByteArray out = new ByteArray(256), expected = new ByteArray(256);
        for (int i = 0; i < 256; i++) {
            in[i] = (byte) i;
        }
        TaskGraph graph = new TaskGraph("s0")
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, in, out)
                .task("t0", NarrowToUnsignedIntAndBack::apply, in, out)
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
