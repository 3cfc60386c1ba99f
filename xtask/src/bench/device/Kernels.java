import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** Two kernels, and a ready-made test of the first. */
public final class Kernels {
    /** The benchmark changes this for every run, so that no driver has the kernel in its cache. */
    private static final int SALT = 0;

    private Kernels() {}

    static void first(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, 3 * in.get(i) + SALT);
        }
    }

    static void second(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, SALT - in.get(i));
        }
    }

    public static void main(String[] args) throws Exception {
        IntArray in = new IntArray(4096);
        IntArray out = new IntArray(4096);
        in.init(5);
        TaskGraph graph = new TaskGraph("bare")
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, in)
                .task("first", Kernels::first, in, out)
                .transferToHost(DataTransferMode.EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        }
        System.out.println(out.get(4095) == 15 + SALT ? "right" : "wrong");
    }
}
