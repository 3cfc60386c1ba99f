package service;

import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.WorkerGrid;
import uk.ac.manchester.tornado.api.WorkerGrid1D;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;

class Scaler {
    static class Builder {
        private int length;
        private int groupSize = 1;

        Builder length(int length) { this.length = length; return this; }
        Builder groupSize(int groupSize) { this.groupSize = groupSize; return this; }
        Scaler build() { return new Scaler(length, groupSize); }
    }

    private final float[] input;
    private final float[] output;
    private final GridScheduler scheduler;
    private final TornadoExecutionPlan plan;
    private final Amplifier amplifier = new Amplifier();

    static Builder builder() {
        return new Builder();
    }

    private Scaler(int length, int groupSize) {
        input = new float[length];
        output = new float[length];
        String name = "scaler";
        TaskGraph graph = new TaskGraph(name)
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, input) //~ once stale-input => .transferToDevice(DataTransferMode.FIRST_EXECUTION, input)
                .task("scale", amplifier::scale, new KernelContext(), input, output, length)
                .transferToHost(DataTransferMode.EVERY_EXECUTION, output); //~ demand => .transferToHost(DataTransferMode.UNDER_DEMAND, output);
        int padded = (int) Math.ceil((double) length / groupSize) * groupSize; //~ unpadded => int padded = length;
        WorkerGrid grid = new WorkerGrid1D(padded);
        grid.setLocalWork(groupSize, 1, 1); //~ unpadded indivisible-local-size
        scheduler = new GridScheduler(name + ".scale", grid); //~ key unknown-grid-key => scheduler = new GridScheduler("scale", grid);
        plan = new TornadoExecutionPlan(graph.snapshot());
    }

    void setGain(float gain) {
        amplifier.gain = gain; //~ gain stale-field
    }

    float run(float[] samples) {
        System.arraycopy(samples, 0, input, 9, samples.length);
        plan.withGridScheduler(scheduler).execute();
        return output[9]; //~ demand missing-transfer-to-host
    }
}
