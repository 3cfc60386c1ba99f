package variants;

import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.WorkerGrid1D;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

class Saxpy {
    enum Style { JAVA, LOOP, CONTEXT }

    final FloatArray x;
    final FloatArray y;
    private final Style style;
    private GridScheduler scheduler;
    private TornadoExecutionPlan plan;

    static void loop(FloatArray x, FloatArray y) {
        for (@Parallel int i = 0; i < x.getSize(); i++) {
            y.set(i, 3f * x.get(i));
        }
    }

    static void context(KernelContext context, FloatArray x, FloatArray y) {
        y.set(context.globalIdx, 3f * x.get(context.globalIdx));
    }

    Saxpy(Style style, int size) {
        this.style = style;
        x = new FloatArray(size);
        y = new FloatArray(size);
        if (style == Style.JAVA) {
            return;
        }
        TaskGraph graph;
        if (style == Style.LOOP) {
            graph = new TaskGraph("loop").task("saxpy", Saxpy::loop, x, y); //~ no-output missing-transfer-to-host
        } else {
            graph = new TaskGraph("context").task("saxpy", Saxpy::context, new KernelContext(), x, y); //~ no-output missing-transfer-to-host
            scheduler = new GridScheduler("context.saxpy", new WorkerGrid1D(size)); //~ key unknown-grid-key => scheduler = new GridScheduler("loop.saxpy", new WorkerGrid1D(size));
        }
        graph.transferToDevice(DataTransferMode.EVERY_EXECUTION, x); //~ once stale-input => graph.transferToDevice(DataTransferMode.FIRST_EXECUTION, x);
        graph.transferToHost(DataTransferMode.EVERY_EXECUTION, y); //~ no-output =>
        plan = new TornadoExecutionPlan(graph.snapshot());
    }

    void run() {
        switch (style) {
            case JAVA:
                loop(x, y);
                break;
            case LOOP:
                plan.execute();
                break;
            default:
                plan.withGridScheduler(scheduler).execute(); //~ not-attached missing-grid => plan.execute();
        }
    }
}
