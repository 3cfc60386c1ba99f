package image;

import java.util.Arrays;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;

abstract class Filter {
    protected abstract void addTasks(TaskGraph graph, int[] source, int[] target, int width, int height);

    protected abstract int expected();

    protected GridScheduler scheduler(int width, int height) {
        return null;
    }

    final int[] apply(int width, int height) throws Exception {
        int[] source = new int[width * height];
        int[] target = new int[width * height];
        Arrays.fill(source, 5);
        var graph = new TaskGraph("filter");
        graph.transferToDevice(DataTransferMode.FIRST_EXECUTION, source); //~ no-input =>
        addTasks(graph, source, target, width, height); //~ no-task =>
        graph.transferToHost(DataTransferMode.EVERY_EXECUTION, target);
        try (var plan = new TornadoExecutionPlan(graph.snapshot())) { //~ no-task empty-task-graph
            GridScheduler scheduler = scheduler(width, height); //~ no-task => GridScheduler scheduler = null;
            if (scheduler != null) {
                plan.withGridScheduler(scheduler); //~ not-attached =>
            }
            plan.execute(); //~ not-attached missing-grid
        }
        return target;
    }
}
