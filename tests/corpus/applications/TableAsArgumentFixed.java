// TableAsArgument, repaired.
import uk.ac.manchester.tornado.api.*;
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.enums.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class TableAsArgumentFixed {
    static final int[] SBOX = {6, 4, 12, 5, 0, 7, 2, 14};

    static int substitute(int[] box, int v) {
        return box[v & 7];
    }

    static void encrypt(IntArray in, IntArray out, int[] box) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, substitute(box, in.get(i)));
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
                .task("run", TableAsArgumentFixed::encrypt, in, out, SBOX)
                .transferToHost(DataTransferMode.EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        }
        TableAsArgumentFixed.encrypt(in, want, SBOX);
        boolean same = true;
        for (int i = 0; i < want.getSize(); i++) {
            same &= Math.abs(out.get(i) - want.get(i)) <= 0;
        }
        System.out.println(same ? "RESULT ok" : "RESULT mismatch");
    }
}
