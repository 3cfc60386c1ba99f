// BorderModeEnum, repaired.
import uk.ac.manchester.tornado.api.*;
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.enums.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class BorderModeEnumFixed {
    enum Border {
        CLAMP, WRAP
    }

    static void shift(IntArray in, IntArray out, int border) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, in.get(border == 1 ? (i + 1) % 256 : Math.min(i + 1, 255)));
        }
    }

    public static void main(String[] args) throws Exception {
        IntArray in = new IntArray(256);
        IntArray out = new IntArray(256);
        IntArray want = new IntArray(256);
        for (int i = 0; i < 256; i++) {
            in.set(i, i + 1);
        }
        TaskGraph graph = new TaskGraph("app")
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, in, out)
                .task("run", BorderModeEnumFixed::shift, in, out, Border.WRAP.ordinal())
                .transferToHost(DataTransferMode.EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        }
        BorderModeEnumFixed.shift(in, want, Border.WRAP.ordinal());
        boolean same = true;
        for (int i = 0; i < want.getSize(); i++) {
            same &= Math.abs(out.get(i) - want.get(i)) <= 0;
        }
        System.out.println(same ? "RESULT ok" : "RESULT mismatch");
    }
}
