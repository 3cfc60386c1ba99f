package particles;

import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;

class Simulation implements AutoCloseable {
    private final State state;
    private final TornadoExecutionPlan plan;

    Simulation(State state) {
        this.state = state;
        TaskGraph graph = new TaskGraph("particles");
        graph.transferToDevice(DataTransferMode.FIRST_EXECUTION, state.positions());
        graph.transferToDevice(DataTransferMode.EVERY_EXECUTION, state.wind()); //~ once stale-input => graph.transferToDevice(DataTransferMode.FIRST_EXECUTION, state.wind());
        graph.task("move", Physics::move, state.positions(), state.wind()); //~ positions missing-transfer-to-host
        graph.task("measure", Physics::measure, state.wind(), state.energies()); //~ energies missing-transfer-to-host //~ unset null-argument //~ id duplicate-task-id => graph.task("move", Physics::measure, state.wind(), state.energies());
        graph.transferToHost(DataTransferMode.EVERY_EXECUTION, state.positions()); //~ positions =>
        graph.transferToHost(DataTransferMode.EVERY_EXECUTION, state.energies()); //~ energies => //~ late =>
        plan = new TornadoExecutionPlan(graph.snapshot());
        //~ late graph-changed-after-snapshot => graph.transferToHost(DataTransferMode.EVERY_EXECUTION, state.energies());
    }

    void setWind(float speed) {
        state.wind().init(speed); //~ field stale-field => Physics.timeStep = speed;
    }

    void step() {
        plan.execute();
    }

    float position(int index) {
        return state.positions().get(index);
    }

    float energy() {
        float sum = 0;
        for (float energy : state.energies().toHeapArray()) {
            sum += energy;
        }
        return sum;
    }

    @Override
    public void close() throws Exception {
        plan.close();
    }
}
