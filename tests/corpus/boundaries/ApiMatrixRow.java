// Api matrix row.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.matrix.Matrix2DFloat;

public class ApiMatrixRow {
    public static void compute(FloatArray in, Matrix2DFloat m, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float v = in.get(i);
            out.set(i, v + m.row(1).get(0));
        }
    }

    public static void main(String[] args) throws Exception {
        FloatArray in = new FloatArray(256), out = new FloatArray(256), want = new FloatArray(256);
        for (int i = 0; i < 256; i++) {
            in.set(i, i + 1);
        }
        Matrix2DFloat extra = new Matrix2DFloat(4, 4);
        TaskGraph graph = new TaskGraph("s0");
        graph.transferToDevice(DataTransferMode.EVERY_EXECUTION, in, extra, out);
        graph.task("t0", ApiMatrixRow::compute, in, extra, out);
        graph.transferToHost(DataTransferMode.EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        }
        compute(in, new Matrix2DFloat(4, 4), want);
        int bad = 0;
        for (int i = 0; i < 256; i++) {
            bad += Math.abs(out.get(i) - want.get(i)) <= 1e-4 * Math.max(1, Math.abs(want.get(i))) ? 0 : 1;
        }
        System.out.println(bad == 0 ? "RESULT ok" : "RESULT mismatch " + bad);
    }
}
