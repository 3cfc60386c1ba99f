package service;

import java.util.function.Supplier;

public class Main {
    static float timed(Supplier<Float> work) {
        long start = System.nanoTime();
        float result = work.get();
        System.out.println("took " + (System.nanoTime() - start) + " ns");
        return result;
    }

    public static void main(String[] args) {
        Scaler scaler = Scaler.builder().length(100).groupSize(32).build();
        float first = timed(() -> scaler.run(new float[] { 1f }));
        //~ gain => scaler.setGain(4f);
        float second = timed(() -> scaler.run(new float[] { 2f })); //~ gain => float second = timed(() -> scaler.run(new float[] { 1f }));
        System.out.println(first == 2f && second == 4f && Table.doubled(3) == 6 ? "RESULT ok" : "RESULT mismatch");
    }
}
