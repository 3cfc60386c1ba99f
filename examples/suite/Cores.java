package suite;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;

/** The ways in which the hand-written variants spread a range of indices over the processor's cores. */
enum Cores {
    ONE, STREAM, THREADS;

    /** Work on the indices from one up to another. */
    interface Slice {
        void run(int from, int to);
    }

    /** The same, with a partial result. */
    interface Partial {
        double of(int from, int to);
    }

    private static final int COUNT = Runtime.getRuntime().availableProcessors();
    private static final ExecutorService POOL =
            Executors.newFixedThreadPool(COUNT, Thread.ofPlatform().daemon().factory());

    void split(int length, Slice slice) {
        reduce(length, Double::sum, (from, to) -> {
            slice.run(from, to);
            return 0;
        });
    }

    float reduce(int length, DoubleBinaryOperator join, Partial partial) {
        return (float) switch (this) {
            case ONE -> partial.of(0, length);
            case STREAM -> IntStream.range(0, COUNT).parallel().mapToDouble(core -> share(partial, length, core))
                    .reduce(join).orElseThrow();
            case THREADS -> {
                List<CompletableFuture<Double>> started = new ArrayList<>();
                IntStream.range(0, COUNT).forEach(core ->
                        started.add(CompletableFuture.supplyAsync(() -> share(partial, length, core), POOL)));
                yield started.stream().mapToDouble(CompletableFuture::join).reduce(join).orElseThrow();
            }
        };
    }

    private static double share(Partial partial, long length, int core) {
        return partial.of((int) (length * core / COUNT), (int) (length * (core + 1) / COUNT));
    }
}
