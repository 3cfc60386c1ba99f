// An enum as a task parameter.
import uk.ac.manchester.tornado.api.*;
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.enums.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class BorderModeEnum {
    enum Border {
        CLAMP, WRAP
    }

    static void shift(IntArray in, IntArray out, Border border) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, in.get(border == Border.WRAP ? (i + 1) % 256 : Math.min(i + 1, 255)));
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
                .task("run", BorderModeEnum::shift, in, out, Border.WRAP)
                .transferToHost(DataTransferMode.EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        }
        BorderModeEnum.shift(in, want, Border.WRAP);
        boolean same = true;
        for (int i = 0; i < want.getSize(); i++) {
            same &= Math.abs(out.get(i) - want.get(i)) <= 0;
        }
        System.out.println(same ? "RESULT ok" : "RESULT mismatch");
    }
}
