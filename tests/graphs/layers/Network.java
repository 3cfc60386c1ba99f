package layers;

import java.util.ArrayList;
import java.util.List;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.TornadoExecutionResult;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

class Network {
    static final String LAYER = "layer_";

    private final KernelContext context = new KernelContext();
    private final List<ImmutableTaskGraph> graphs = new ArrayList<>();
    private final FloatArray input;
    private final FloatArray x;
    private final FloatArray output;
    private final TornadoExecutionPlan plan;

    Network(Main.Config config) {
        input = new FloatArray(config.width());
        x = new FloatArray(config.width());
        output = new FloatArray(config.width());
        graphs.add(new TaskGraph("input")
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, input) //~ once stale-input => .transferToDevice(DataTransferMode.FIRST_EXECUTION, input)
                .task("copy", Kernels::copy, context, input, x)
                .persistOnDevice(x)
                .snapshot());
        String previous = "input";
        for (int i = 0; i < config.depth(); i++) {
            TaskGraph layer = layer(i, previous, config.width());
            previous = layer.getTaskGraphName();
            graphs.add(layer.snapshot());
        }
        graphs.add(new TaskGraph("output")
                .consumeFromDevice(previous, x) //~ no-consume =>
                .task("bias", Kernels::bias, context, x, output) //~ no-key missing-grid //~ no-consume missing-transfer-to-host
                .transferToHost(DataTransferMode.UNDER_DEMAND, output)
                .snapshot());
        plan = new TornadoExecutionPlan(graphs.toArray(new ImmutableTaskGraph[0]));
        plan.withGridScheduler(Grids.forNetwork(config));
    }

    private TaskGraph layer(int index, String previous, int width) {
        FloatArray weights = new FloatArray(width);
        weights.init(2f);
        return new TaskGraph(LAYER + index)
                .consumeFromDevice(previous, x)
                .transferToDevice(DataTransferMode.FIRST_EXECUTION, weights)
                .task("scale", Kernels::scale, context, x, weights) //~ key missing-grid //~ from-one missing-grid
                .persistOnDevice(x);
    }

    float forward(float value) {
        input.init(value);
        TornadoExecutionResult result = null;
        for (int i = 0; i < graphs.size(); i++) {
            result = plan.withGraph(i).execute();
        }
        result.transferToHost(output); //~ no-fetch =>
        return output.get(100); //~ no-fetch missing-transfer-to-host
    }
}
