// A task with a private array comes before a reduction.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.annotations.Reduce;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class ArrayBeforeReduction {
    static void sum(IntArray in, @Reduce IntArray total) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            total.set(0, total.get(0) + in.get(i));
        }
    }

    static void count(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int[] bins = new int[4];
            for (int k = 0; k < 4; k++) {
                bins[k] = 0;
            }
            for (int k = 0; k < 100; k++) {
                bins[in.get((i + k) & 4095) & 3] += i;
            }
            out.set(i, bins[i & 3]);
        }
    }

    public static void main(String[] args) throws Exception {
        IntArray in = new IntArray(4096), total = new IntArray(1);
        IntArray out = new IntArray(4096), expected = new IntArray(4096);
        for (int i = 0; i < 4096; i++) {
            in.set(i, i % 9);
        }
        TaskGraph graph = new TaskGraph("s0")
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, in)
                .task("t0", ArrayBeforeReduction::count, in, out)
                .task("t1", ArrayBeforeReduction::sum, in, total)
                .transferToHost(DataTransferMode.EVERY_EXECUTION, total, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        }
        count(in, expected);
        boolean ok = true;
        for (int i = 0; i < 4096; i++) {
            ok &= out.get(i) == expected.get(i);
        }
        System.out.println(ok ? "RESULT ok" : "RESULT mismatch");
    }
}
