// A long reduction of a widened int product.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.annotations.Reduce;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

public class WideSquares {
    static void squares(LongArray in, @Reduce LongArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = (int) in.get(i);
            out.set(0, out.get(0) + (long) v * v);
        }
    }

    public static void main(String[] args) throws Exception {
        LongArray in = new LongArray(256);
        LongArray out = new LongArray(1);
        LongArray want = new LongArray(1);
        for (int i = 0; i < 256; i++) {
            in.set(i, i + 1);
        }
        TaskGraph graph = new TaskGraph("app")
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, in, out)
                .task("run", WideSquares::squares, in, out)
                .transferToHost(DataTransferMode.EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        }
        WideSquares.squares(in, want);
        boolean same = true;
        for (int i = 0; i < want.getSize(); i++) {
            same &= Math.abs(out.get(i) - want.get(i)) <= 0;
        }
        System.out.println(same ? "RESULT ok" : "RESULT mismatch");
    }
}
