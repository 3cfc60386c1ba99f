package stormglass;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/**
 * Runs a kernel on all cores. Stormglass has added a copy of it, {@code name$part(int part, int parts, ...)}, whose
 * parallel loops cover one part of their range each.
 */
public final class Parts {
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    /** A parallel stream cuts any range into about this many pieces for each core. */
    private static final int STREAM_PARTS = 4 * CORES;
    /** Enough elements to keep the parts' running totals in different cache lines. */
    private static final int PADDED_LENGTH = 64;
    private static final ExecutorService POOL = Executors.newFixedThreadPool(CORES, Thread.ofPlatform().daemon()
            .factory());

    private final List<JavaVariant.Body> bodies = new ArrayList<>();
    private final List<Reduction> reductions = new ArrayList<>();

    private Parts(Workload workload, Method kernel, int count) throws ReflectiveOperationException {
        Method copy = kernel.getDeclaringClass().getDeclaredMethod(kernel.getName() + "$part", MethodType
                .methodType(void.class, kernel.getParameterTypes())
                .insertParameterTypes(0, int.class, int.class)
                .parameterArray());
        copy.setAccessible(true);
        List<Object> shared = workload.arguments.values();
        List<Integer> reduced = workload.reduced.stream().map(workload.arguments.names()::indexOf).toList();
        for (int at = 0; at < reduced.size(); at++) {
            Buffer whole = Buffer.views(shared.get(reduced.get(at))).get(0);
            reductions.add(new Reduction(workload.operators.get(at), whole, new ArrayList<>()));
        }
        for (int part = 0; part < count; part++) {
            List<Object> values = new ArrayList<>(shared);
            for (int at = 0; at < reduced.size(); at++) {
                Object share = newLike(shared.get(reduced.get(at)));
                values.set(reduced.get(at), share);
                reductions.get(at).shares().add(Buffer.views(share).get(0));
            }
            values.addAll(shared.size() - kernel.getParameterCount(), List.of(part, count));
            bodies.add(JavaVariant.bind(copy, values));
        }
    }

    /** The index at which a part starts, and the one before it ends. */
    public static long edge(long start, long end, long step, int part, int parts) {
        long trips = Math.max(0, Math.ceilDiv(end - start, step));
        return Math.min(end, start + trips * part / parts * step);
    }

    static JavaVariant.Body onStream(Workload workload, Method kernel) throws ReflectiveOperationException {
        Parts parts = new Parts(workload, kernel, STREAM_PARTS);
        return () -> {
            IntStream.range(0, STREAM_PARTS).parallel().forEach(parts::run);
            parts.reductions.forEach(Reduction::combine);
        };
    }

    static JavaVariant.Body onThreads(Workload workload, Method kernel) throws ReflectiveOperationException {
        Parts parts = new Parts(workload, kernel, CORES);
        List<Callable<Object>> tasks =
                IntStream.range(0, CORES).mapToObj(part -> Executors.callable(() -> parts.run(part))).toList();
        return () -> {
            for (Future<Object> finished : POOL.invokeAll(tasks)) {
                finished.get();
            }
            parts.reductions.forEach(Reduction::combine);
        };
    }

    private void run(int part) {
        reductions.forEach(reduction -> reduction.start(part));
        try {
            bodies.get(part).run();
        } catch (Exception thrown) {
            throw new IllegalStateException(thrown.getCause());
        }
    }

    private static Object newLike(Object array) throws ReflectiveOperationException {
        Class<?> type = array.getClass();
        return type.isArray() ? Array.newInstance(type.getComponentType(), PADDED_LENGTH)
                : type.getConstructor(int.class).newInstance(PADDED_LENGTH);
    }
}
