// A reduction that subtracts.
import uk.ac.manchester.tornado.api.*;
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.enums.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class NetBalance {
    static void net(DoubleArray in, @Reduce DoubleArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(0, out.get(0) - in.get(i));
        }
    }

    public static void main(String[] args) throws Exception {
        DoubleArray in = new DoubleArray(256);
        DoubleArray out = new DoubleArray(1);
        DoubleArray want = new DoubleArray(1);
        for (int i = 0; i < 256; i++) {
            in.set(i, i + 1);
        }
        TaskGraph graph = new TaskGraph("app")
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, in, out)
                .task("run", NetBalance::net, in, out)
                .transferToHost(DataTransferMode.EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        }
        NetBalance.net(in, want);
        boolean same = true;
        for (int i = 0; i < want.getSize(); i++) {
            same &= Math.abs(out.get(i) - want.get(i)) <= 1e-3 * Math.max(1, Math.abs(want.get(i)));
        }
        System.out.println(same ? "RESULT ok" : "RESULT mismatch");
    }
}
