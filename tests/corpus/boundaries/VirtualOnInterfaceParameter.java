// Virtual on interface parameter.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class VirtualOnInterfaceParameter {
    public static void compute(IntArray in, Op op, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            out.set(i, op.apply(v));
        }
    }

    interface Op {
        int apply(int x);
    }

    static final class Twice implements Op {
        public int apply(int x) {
            return 2 * x;
        }
    }

    static final class Next implements Op {
        public int apply(int x) {
            return x + 1;
        }
    }

    public static void main(String[] args) throws Exception {
        IntArray in = new IntArray(256), out = new IntArray(256), want = new IntArray(256);
        for (int i = 0; i < 256; i++) {
            in.set(i, i + 1);
        }
        Op extra = new Twice();
        TaskGraph graph = new TaskGraph("s0");
        graph.transferToDevice(DataTransferMode.EVERY_EXECUTION, in, extra, out);
        graph.task("t0", VirtualOnInterfaceParameter::compute, in, extra, out);
        graph.transferToHost(DataTransferMode.EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        }
        compute(in, new Twice(), want);
        int bad = 0;
        for (int i = 0; i < 256; i++) {
            bad += Math.abs(out.get(i) - want.get(i)) <= 0 ? 0 : 1;
        }
        System.out.println(bad == 0 ? "RESULT ok" : "RESULT mismatch " + bad);
    }
}
