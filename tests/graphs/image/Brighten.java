package image;

import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.WorkerGrid1D;
import uk.ac.manchester.tornado.api.annotations.Parallel;

class Brighten extends Filter {
    static void brighten(int[] source, int[] target, int count) {
        for (@Parallel int i = 0; i < count; i++) {
            target[i] = source[i] + count;
        }
    }

    @Override
    protected void addTasks(TaskGraph graph, int[] source, int[] target, int width, int height) {
        graph.task("brighten", Brighten::brighten, source, target, width * height); //~ no-input argument-not-transferred
    }

    @Override
    protected GridScheduler scheduler(int width, int height) {
        return new GridScheduler("filter.brighten", new WorkerGrid1D(width * height)); //~ bound grid-replaces-loop-bound => return new GridScheduler("filter.brighten", new WorkerGrid1D(width * height / 2));
    }

    @Override
    protected int expected() {
        return 965;
    }
}
