// A switch on a `byte` has a gap between its keys.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class SwitchGapOnByte {
    static void apply(ByteArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int points;
            switch (in.get(i)) {
                case 1:
                    points = 5;
                    break;
                case 2:
                    points = 20;
                    break;
                case 5:
                    points = 45;
                    break;
                default:
                    points = 10;
            }
            out.set(i, points);
        }
    }

    public static void main(String[] args) throws Exception {
        ByteArray in = new ByteArray(256);
        IntArray out = new IntArray(256), expected = new IntArray(256);
        for (int i = 0; i < 256; i++) {
            in.set(i, (byte) (i % 6));
        }
        TaskGraph graph = new TaskGraph("s0")
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, in, out)
                .task("t0", SwitchGapOnByte::apply, in, out)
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
