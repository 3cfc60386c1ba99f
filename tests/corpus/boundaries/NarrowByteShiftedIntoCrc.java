// A masked element of a `byte[]` is shifted up, and only 16 bits of the result are kept.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.ShortArray;

public class NarrowByteShiftedIntoCrc {
    static void apply(byte[] in, ShortArray out) {
        for (@Parallel int i = 0; i < in.length; i++) {
            int count = 5 + (i & 7);
            int crc = 0xFFFF;
            for (int k = 0; k < count; k++) {
                crc ^= (in[(i + k) & 255] & 0xFF) << 8;
                crc = crc * 3;
            }
            out.set(i, (short) crc);
        }
    }

    public static void main(String[] args) throws Exception {
        byte[] in = new byte[256];
        ShortArray out = new ShortArray(256), expected = new ShortArray(256);
        for (int i = 0; i < 256; i++) {
            in[i] = (byte) (i % 100);
        }
        TaskGraph graph = new TaskGraph("s0")
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, in, out)
                .task("t0", NarrowByteShiftedIntoCrc::apply, in, out)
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
