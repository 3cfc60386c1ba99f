package layers;

import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.WorkerGrid;
import uk.ac.manchester.tornado.api.WorkerGrid1D;

class Grids {
    static WorkerGrid linear(int global, int local) {
        WorkerGrid grid = new WorkerGrid1D(global);
        grid.setLocalWork(local, 1, 1); //~ local indivisible-local-size
        return grid;
    }

    static GridScheduler forNetwork(Main.Config config) {
        GridScheduler scheduler = new GridScheduler();
        WorkerGrid grid = linear(config.width(), config.groupSize());
        scheduler.addWorkerGrid("input.copy", grid);
        for (int i = 0; i < config.depth(); i++) {
            scheduler.addWorkerGrid(Network.LAYER + i + ".scale", grid); //~ key unknown-grid-key => scheduler.addWorkerGrid(Network.LAYER + i + "_scale", grid); //~ from-one unknown-grid-key => scheduler.addWorkerGrid(Network.LAYER + (i + 1) + ".scale", grid);
        }
        scheduler.addWorkerGrid(String.format("%s.%s", "output", "bias"), grid); //~ no-key =>
        return scheduler;
    }
}
