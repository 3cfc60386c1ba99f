package service;

import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

class Table {
    private static final IntArray VALUES = new IntArray(16);

    static {
        TaskGraph graph = new TaskGraph("table")
                .task("fill", Table::fill, VALUES) //~ hang task-in-class-initialiser //~ no-table missing-transfer-to-host
                .transferToHost(DataTransferMode.EVERY_EXECUTION, VALUES); //~ no-table => ;
        new TornadoExecutionPlan(graph.snapshot()).execute();
    }

    static void fill(IntArray values) {
        for (@Parallel int i = 0; i < values.getSize(); i++) {
            values.set(i, 2 * i); //~ hang => values.set(i, twice(i));
        }
    }

    static int twice(int value) {
        return 2 * value;
    }

    static int doubled(int index) {
        return VALUES.get(index);
    }
}
