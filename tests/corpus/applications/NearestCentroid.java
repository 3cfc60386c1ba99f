// Keeps the best candidate object across a loop.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class NearestCentroid {
    record Candidate(int index, float distance) {
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            Candidate best = null;
            for (int c = 0; c < in.getSize(); c += 2) {
                float d = Math.abs(in.get(c) - in.get(i));
                if (best == null || d < best.distance()) {
                    best = new Candidate(c, d);
                }
            }
            out.set(i, best.index());
        }
    }
}
