// A task that returns a value.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ChecksumReturned {
    static int scramble(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, in.get(i) ^ 0x5A);
        }
        return in.getSize();
    }

    public static void main(String[] args) throws Exception {
        IntArray in = new IntArray(256);
        IntArray out = new IntArray(256);
        IntArray want = new IntArray(256);
        for (int i = 0; i < 256; i++) {
            in.set(i, i + 1);
        }
        TaskGraph graph = new TaskGraph("app")
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, in, out)
                .task("run", ChecksumReturned::scramble, in, out)
                .transferToHost(DataTransferMode.EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        }
        ChecksumReturned.scramble(in, want);
        boolean same = true;
        for (int i = 0; i < want.getSize(); i++) {
            same &= Math.abs(out.get(i) - want.get(i)) <= 0;
        }
        System.out.println(same ? "RESULT ok" : "RESULT mismatch");
    }
}
