// Field of this final tornado array.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class FieldOfThisFinalTornadoArray {
    public void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            out.set(i, v + k.get(i & 1));
        }
    }

    final IntArray k = IntArray.fromElements(4, 5);

    public static void main(String[] args) throws Exception {
        IntArray in = new IntArray(256), out = new IntArray(256), want = new IntArray(256);
        for (int i = 0; i < 256; i++) {
            in.set(i, i + 1);
        }
        TaskGraph graph = new TaskGraph("s0");
        graph.transferToDevice(DataTransferMode.EVERY_EXECUTION, in, out);
        graph.task("t0", new FieldOfThisFinalTornadoArray()::compute, in, out);
        graph.transferToHost(DataTransferMode.EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        }
        new FieldOfThisFinalTornadoArray().compute(in, want);
        int bad = 0;
        for (int i = 0; i < 256; i++) {
            bad += Math.abs(out.get(i) - want.get(i)) <= 0 ? 0 : 1;
        }
        System.out.println(bad == 0 ? "RESULT ok" : "RESULT mismatch " + bad);
    }
}
