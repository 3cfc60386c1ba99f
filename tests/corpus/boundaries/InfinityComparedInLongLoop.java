// The same search over too many elements to unroll.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class InfinityComparedInLongLoop {
    static void apply(DoubleArray in, IntArray out, int width) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            double least = Double.POSITIVE_INFINITY;
            int nearest = -1;
            for (int k = 0; k < width * 40; k++) {
                double x = in.get((i + k) & 255);
                if (x < least) {
                    least = x;
                    nearest = k;
                }
            }
            out.set(i, nearest);
        }
    }

    public static void main(String[] args) throws Exception {
        DoubleArray in = new DoubleArray(256);
        IntArray out = new IntArray(256), expected = new IntArray(256);
        for (int i = 0; i < 256; i++) {
            in.set(i, i % 9);
        }
        TaskGraph graph = new TaskGraph("s0")
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, in, out)
                .task("t0", InfinityComparedInLongLoop::apply, in, out, 5)
                .transferToHost(DataTransferMode.EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        }
        apply(in, expected, 5);
        boolean ok = true;
        for (int i = 0; i < out.getSize(); i++) {
            ok &= out.get(i) == expected.get(i);
        }
        System.out.println(ok ? "RESULT ok" : "RESULT mismatch");
    }
}
