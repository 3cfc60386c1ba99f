package statistics;

import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.annotations.Reduce;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.matrix.Matrix2DFloat;

class Statistics {
    static void flatten(Matrix2DFloat table, FloatArray values, int side) {
        for (@Parallel int i = 0; i < side * side; i++) {
            values.set(i, table.get(i / side, i % side));
        }
    }

    static void square(FloatArray values) {
        for (@Parallel int i = 0; i < values.getSize(); i++) {
            values.set(i, values.get(i) * values.get(i));
        }
    }

    static void keep(FloatArray values) {
        values.set(0, values.get(0));
    }

    static void sum(FloatArray values, @Reduce FloatArray total) {
        for (@Parallel int i = 0; i < values.getSize(); i++) {
            total.set(0, total.get(0) + values.get(i));
        }
    }

    static FloatArray total(Matrix2DFloat table, Main.Kind kind, int rounds) throws Exception {
        FloatArray values = new FloatArray(256);
        FloatArray total = new FloatArray(1);
        TaskGraph prepare = new TaskGraph("prepare")
                .transferToDevice(DataTransferMode.FIRST_EXECUTION, table) //~ no-table =>
                .task("flatten", Statistics::flatten, table, values, 16); //~ no-table argument-not-transferred
        for (int round = 0; round < rounds; round++) {
            String id = "round" + round; //~ same-id => String id = "round";
            switch (kind) {
                case SUM -> prepare.task(id, Statistics::keep, values); //~ same-id duplicate-task-id
                case SQUARES -> prepare.task(id, Statistics::square, values); //~ same-id duplicate-task-id //~ between missing-transfer-to-host
            }
        }
        prepare.transferToHost(DataTransferMode.EVERY_EXECUTION, values); //~ between =>
        TaskGraph reduce = new TaskGraph("reduce")
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, values) //~ strict =>
                .task("sum", Statistics::sum, values, total) //~ strict argument-not-transferred //~ no-total missing-transfer-to-host
                .transferToHost(DataTransferMode.EVERY_EXECUTION, total); //~ no-total => ;
        for (TaskGraph graph : new TaskGraph[] { prepare, reduce }) {
            try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
                plan.execute();
            }
        }
        return total;
    }
}
