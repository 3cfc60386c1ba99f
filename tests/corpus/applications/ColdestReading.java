// A minimum reduction with a static import.
import static java.lang.Math.min;
import uk.ac.manchester.tornado.api.*;
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.enums.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class ColdestReading {
    static void coldest(IntArray in, @Reduce IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(0, min(out.get(0), in.get(i)));
        }
    }

    public static void main(String[] args) throws Exception {
        IntArray in = new IntArray(256);
        IntArray out = new IntArray(1);
        IntArray want = new IntArray(1);
        for (int i = 0; i < 256; i++) {
            in.set(i, i + 1);
        }
        out.init(Integer.MAX_VALUE);
        want.init(Integer.MAX_VALUE);
        TaskGraph graph = new TaskGraph("app")
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, in, out)
                .task("run", ColdestReading::coldest, in, out)
                .transferToHost(DataTransferMode.EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        }
        ColdestReading.coldest(in, want);
        boolean same = true;
        for (int i = 0; i < want.getSize(); i++) {
            same &= Math.abs(out.get(i) - want.get(i)) <= 0;
        }
        System.out.println(same ? "RESULT ok" : "RESULT mismatch");
    }
}
