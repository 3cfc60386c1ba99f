package heat;

import java.util.stream.IntStream;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class Main {
    private static final int SIZE = 128;
    private static FloatArray current;
    private static FloatArray next;
    private static FloatArray source = new FloatArray(1);
    private static TornadoExecutionPlan plan;

    static void diffuse(FloatArray from, FloatArray to, FloatArray source, float rate) {
        for (@Parallel int i = 0; i < from.getSize(); i++) {
            to.set(i, from.get(i) * rate + source.get(0));
        }
    }

    static void setUp() {
        current = new FloatArray(SIZE);
        next = new FloatArray(SIZE);
        IntStream.range(0, SIZE).forEach(i -> current.set(i, 1f));
    }

    static TornadoExecutionPlan plan() {
        if (plan == null) {
            plan = new TornadoExecutionPlan(new TaskGraph("heat") //
                    .transferToDevice(DataTransferMode.EVERY_EXECUTION, current, source) //~ once stale-input => .transferToDevice(DataTransferMode.FIRST_EXECUTION, current, source) //~ early null-argument //~ unlisted => .transferToDevice(DataTransferMode.EVERY_EXECUTION, current)
                    .task("diffuse", Main::diffuse, current, next, source, 2f) //~ wrong-output missing-transfer-to-host //~ early null-argument
                    .transferToHost(DataTransferMode.EVERY_EXECUTION, next) //~ wrong-output => .transferToHost(DataTransferMode.EVERY_EXECUTION, current) //~ scalar scalar-output => .transferToHost(DataTransferMode.EVERY_EXECUTION, next, SIZE)
                    .snapshot());
        }
        return plan;
    }

    static void copy(FloatArray from, FloatArray to) {
        for (int i = 0; i < SIZE; i++) {
            to.set(i, from.get(i));
        }
    }

    public static void main(String[] args) {
        //~ early => plan();
        setUp();
        int step = 0;
        do {
            source.set(0, step); //~ unlisted stale-input //~ replaced reassigned-argument => source = FloatArray.fromElements(step);
            plan().execute();
            copy(next, current); //~ swap reassigned-argument => FloatArray old = current; current = next; next = old;
        } while (++step < 3);
        System.out.println(current.get(5) == 12f ? "RESULT ok" : "RESULT mismatch");
    }
}
