// The kernel in Kernels.java is correct, and this program prints 0.0. The device
// computes the squares in its own memory, and nothing copies them back.

import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class Main {

    public static void main(String[] args) throws Exception {
        FloatArray values = new FloatArray(256);
        FloatArray squares = new FloatArray(256);
        values.init(3);

        TaskGraph graph = new TaskGraph("demo")
                .transferToDevice(DataTransferMode.FIRST_EXECUTION, values)
                .task("square", Kernels::square, values, squares);
        try (var plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        }
        System.out.println(squares.get(0));
    }
}
