package stormglass;

import java.util.List;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.common.Access;

/** Runs device code from a file in the place of what TornadoVM would generate for the kernel. */
final class EditedLaunch extends Launch {
    private final Job job;

    EditedLaunch(Subject subject, Arguments arguments, Job job) {
        super(subject, arguments, new Subject.Grid(job.sizes("global"), job.sizes("local")));
        this.job = job;
    }

    /** This goes by reflection so that the worker compiles against versions that lack AccessorParameters. */
    @Override
    void addTask(TaskGraph graph) throws Throwable {
        Class<?> type = Class.forName("uk.ac.manchester.tornado.api.AccessorParameters");
        List<Object> values = arguments.values();
        Access[] accesses = accesses();
        Object parameters = type.getConstructor(int.class).newInstance(values.size());
        for (int at = 0; at < values.size(); at++) {
            type.getMethod("set", int.class, Object.class, Access.class)
                    .invoke(parameters, at, values.get(at), accesses[at]);
        }
        Subject.call(TaskGraph.class.getMethod("prebuiltTask", String.class, String.class, String.class, type),
                List.of(graph, TASK, job.text("entry"), job.text("deviceCode"), parameters));
    }

    @Override
    Access[] accesses() {
        return arguments.values().stream()
                .map(value -> Buffer.views(value).isEmpty() && !isHolder(value) ? Access.READ_ONLY : Access.READ_WRITE)
                .toArray(Access[]::new);
    }

    private static boolean isHolder(Object value) {
        return isData(value) && !Buffer.fields(value.getClass()).isEmpty();
    }
}
