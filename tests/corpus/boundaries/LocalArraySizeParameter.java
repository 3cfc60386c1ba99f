// Local array size parameter.
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.WorkerGrid;
import uk.ac.manchester.tornado.api.WorkerGrid1D;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class LocalArraySizeParameter {
    public static void compute(KernelContext context, IntArray in, int n, IntArray out) {
        int i = context.globalIdx;
        int v = in.get(i);
        int[] t = context.allocateIntLocalArray(n);
        t[context.localIdx] = v;
        context.localBarrier();
        out.set(i, t[63 - context.localIdx]);
    }

    public static void reference(IntArray in, IntArray out) {
        for (int i = 0; i < 256; i++) {
            out.set(i, in.get(i ^ 63));
        }
    }

    public static void main(String[] args) throws Exception {
        IntArray in = new IntArray(256), out = new IntArray(256), want = new IntArray(256);
        for (int i = 0; i < 256; i++) {
            in.set(i, i + 1);
        }
        int extra = 64;
        TaskGraph graph = new TaskGraph("s0");
        graph.transferToDevice(DataTransferMode.EVERY_EXECUTION, in, out);
        graph.task("t0", LocalArraySizeParameter::compute, new KernelContext(), in, extra, out);
        graph.transferToHost(DataTransferMode.EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            WorkerGrid grid = new WorkerGrid1D(256);
            grid.setLocalWork(64, 1, 1);
            plan.withGridScheduler(new GridScheduler("s0.t0", grid));
            plan.execute();
        }
        reference(in, want);
        int bad = 0;
        for (int i = 0; i < 256; i++) {
            bad += Math.abs(out.get(i) - want.get(i)) <= 0 ? 0 : 1;
        }
        System.out.println(bad == 0 ? "RESULT ok" : "RESULT mismatch " + bad);
    }
}
