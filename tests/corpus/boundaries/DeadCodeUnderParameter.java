// Dead code under parameter.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class DeadCodeUnderParameter {
    public static void compute(IntArray in, int n, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            if (n > 0) {
                out.set(i, (int) Math.floor(v / 3.0));
            } else {
                out.set(i, v);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        IntArray in = new IntArray(256), out = new IntArray(256), want = new IntArray(256);
        for (int i = 0; i < 256; i++) {
            in.set(i, i + 1);
        }
        int extra = 0;
        TaskGraph graph = new TaskGraph("s0");
        graph.transferToDevice(DataTransferMode.EVERY_EXECUTION, in, out);
        graph.task("t0", DeadCodeUnderParameter::compute, in, extra, out);
        graph.transferToHost(DataTransferMode.EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        }
        compute(in, 0, want);
        int bad = 0;
        for (int i = 0; i < 256; i++) {
            bad += Math.abs(out.get(i) - want.get(i)) <= 0 ? 0 : 1;
        }
        System.out.println(bad == 0 ? "RESULT ok" : "RESULT mismatch " + bad);
    }
}
