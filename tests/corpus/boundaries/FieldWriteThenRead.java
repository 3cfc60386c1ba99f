// Field write then read.
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class FieldWriteThenRead {
    public static void compute(IntArray in, Holder holder, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            holder.k = 5;
            out.set(i, v + holder.k);
        }
    }

    static final class Holder {
        int k = 3;
    }

    public static void main(String[] args) throws Exception {
        IntArray in = new IntArray(256), out = new IntArray(256), want = new IntArray(256);
        for (int i = 0; i < 256; i++) {
            in.set(i, i + 1);
        }
        Holder extra = new Holder();
        TaskGraph graph = new TaskGraph("s0");
        graph.transferToDevice(DataTransferMode.EVERY_EXECUTION, in, extra, out);
        graph.task("t0", FieldWriteThenRead::compute, in, extra, out);
        graph.transferToHost(DataTransferMode.EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        }
        compute(in, new Holder(), want);
        int bad = 0;
        for (int i = 0; i < 256; i++) {
            bad += Math.abs(out.get(i) - want.get(i)) <= 0 ? 0 : 1;
        }
        System.out.println(bad == 0 ? "RESULT ok" : "RESULT mismatch " + bad);
    }
}
