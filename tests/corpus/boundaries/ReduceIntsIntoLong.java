// Reduce ints into long.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.annotations.Reduce;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

public class ReduceIntsIntoLong {
    public static void compute(LongArray in, IntArray other, @Reduce LongArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(0, out.get(0) + other.get(i));
        }
    }

    public static void main(String[] args) throws Exception {
        LongArray in = new LongArray(256), out = new LongArray(256), want = new LongArray(256);
        for (int i = 0; i < 256; i++) {
            in.set(i, i + 1);
        }
        IntArray extra = IntArray.fromArray(java.util.stream.IntStream.range(0, 256).toArray());
        TaskGraph graph = new TaskGraph("s0");
        graph.transferToDevice(DataTransferMode.EVERY_EXECUTION, in, extra, out);
        graph.task("t0", ReduceIntsIntoLong::compute, in, extra, out);
        graph.transferToHost(DataTransferMode.EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        }
        compute(in, IntArray.fromArray(java.util.stream.IntStream.range(0, 256).toArray()), want);
        int bad = 0;
        for (int i = 0; i < 256; i++) {
            bad += Math.abs(out.get(i) - want.get(i)) <= 0 ? 0 : 1;
        }
        System.out.println(bad == 0 ? "RESULT ok" : "RESULT mismatch " + bad);
    }
}
