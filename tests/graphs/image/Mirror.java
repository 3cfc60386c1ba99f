package image;

import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.WorkerGrid2D;

class Mirror extends Filter {
    private static final int TILE = 8; //~ tile => private static final int TILE = 10;

    static void mirror(KernelContext context, int[] source, int[] target, int width) {
        int row = context.globalIdy * width;
        target[row + context.globalIdx] = source[row + width - 1 - context.globalIdx];
    }

    @Override
    protected void addTasks(TaskGraph graph, int[] source, int[] target, int width, int height) {
        graph.task("mirror", Mirror::mirror, new KernelContext(), source, target, width); //~ no-input argument-not-transferred
    }

    @Override
    protected GridScheduler scheduler(int width, int height) {
        WorkerGrid2D grid = new WorkerGrid2D(width, height);
        GridScheduler scheduler = new GridScheduler();
        scheduler.addWorkerGrid("filter.mirror", grid); //~ key unknown-grid-key => scheduler.addWorkerGrid("Filter.mirror", grid);
        grid.setLocalWork(TILE, TILE, 1); //~ tile indivisible-local-size
        return scheduler;
    }

    @Override
    protected int expected() {
        return 5;
    }
}
