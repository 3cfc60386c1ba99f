// Name of parameter mpi.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class NameOfParameterMPi {
    public static void compute(FloatArray in, float M_PI, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float v = in.get(i);
            out.set(i, v * M_PI + 1f);
        }
    }

    public static void main(String[] args) throws Exception {
        FloatArray in = new FloatArray(256), out = new FloatArray(256), want = new FloatArray(256);
        for (int i = 0; i < 256; i++) {
            in.set(i, i + 1);
        }
        float extra = 2f;
        TaskGraph graph = new TaskGraph("s0");
        graph.transferToDevice(DataTransferMode.EVERY_EXECUTION, in, out);
        graph.task("t0", NameOfParameterMPi::compute, in, extra, out);
        graph.transferToHost(DataTransferMode.EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        }
        compute(in, 2f, want);
        int bad = 0;
        for (int i = 0; i < 256; i++) {
            bad += Math.abs(out.get(i) - want.get(i)) <= 1e-4 * Math.max(1, Math.abs(want.get(i))) ? 0 : 1;
        }
        System.out.println(bad == 0 ? "RESULT ok" : "RESULT mismatch " + bad);
    }
}
