import uk.ac.manchester.tornado.api.*;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** Faults that only the host's sizes prove. */
class Launches {
    static void scale(KernelContext c, FloatArray in, FloatArray out, int n) {
        int i = c.globalIdx;
        if (i < n) { // out-of-bounds 1: if (i <= n) {
            out.set(i, 2 * in.get(i));
        }
    }

    static void runScale() {
        int n = 1000;
        FloatArray in = new FloatArray(n), out = new FloatArray(n);
        WorkerGrid grid = new WorkerGrid1D(1024); // uncovered-data -7: WorkerGrid grid = new WorkerGrid1D(n / 128 * 128);
        grid.setLocalWork(128, 1, 1);
        TaskGraph graph = new TaskGraph("g").task("t", Launches::scale, new KernelContext(), in, out, n);
        new TornadoExecutionPlan(graph.snapshot()).withGridScheduler(new GridScheduler("g.t", grid)).execute();
    }

    static void groupMax(KernelContext c, IntArray in, IntArray out) {
        int[] best = c.allocateIntLocalArray(128); // out-of-bounds 1: int[] best = c.allocateIntLocalArray(64);
        best[c.localIdx] = c.globalIdx < in.getSize() ? in.get(c.globalIdx) : 0; // divergent-barrier 2: if (c.globalIdx >= in.getSize()) return; best[c.localIdx] = 1;
        for (int s = c.localGroupSizeX / 2; s > 0; s /= 2) {
            c.localBarrier();
            if (c.localIdx < s) {
                best[c.localIdx] = Math.max(best[c.localIdx], best[c.localIdx + s]);
            }
        }
        if (c.localIdx == 0) {
            out.set(c.groupIdx, best[0]);
        }
    }

    static void runGroupMax() {
        int n = 10_000_001, groups = (n + 127) / 128;
        IntArray in = new IntArray(n), out = new IntArray(groups); // out-of-bounds -6: IntArray in = new IntArray(n), out = new IntArray(n / 128);
        WorkerGrid grid = new WorkerGrid1D(groups * 128);
        grid.setLocalWork(128, 1, 1);
        TaskGraph graph = new TaskGraph("g").task("t", Launches::groupMax, new KernelContext(), in, out);
        new TornadoExecutionPlan(graph.snapshot()).withGridScheduler(new GridScheduler("g.t", grid)).execute();
    }

    static void transpose(FloatArray in, FloatArray out, int rows, int columns) {
        for (@Parallel int r = 0; r < rows; r++) {
            for (@Parallel int c = 0; c < columns; c++) {
                float value = in.get(r * columns + c);
                out.set(c * rows + r, value); // out-of-bounds 0: out.set(c * columns + r, value);
            }
        }
    }

    static void smooth(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) { // unwritten-output 1: for (@Parallel int i = 1; i < in.getSize(); i++) {
            out.set(i, in.get(Math.max(i - 1, 0)) + in.get(i));
        }
    }

    static void runLoops() {
        FloatArray in = new FloatArray(24 * 40), out = new FloatArray(24 * 40), smoothed = new FloatArray(24 * 40);
        smoothed.init(1);
        TaskGraph graph = new TaskGraph("g").task("a", Launches::transpose, in, out, 24, 40);
        graph.task("b", Launches::smooth, out, smoothed); // data-race -8: graph.task("b", Launches::smooth, out, out);
        new TornadoExecutionPlan(graph.snapshot()).execute();
    }
}
