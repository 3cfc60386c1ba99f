// NearestCentroid, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class NearestCentroidFixed {
    record Candidate(int index, float distance) {
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int best = 0;
            float least = Float.MAX_VALUE;
            for (int c = 0; c < in.getSize(); c += 2) {
                var next = new Candidate(c, Math.abs(in.get(c) - in.get(i)));
                if (next.distance() < least) {
                    least = next.distance();
                    best = next.index();
                }
            }
            out.set(i, best);
        }
    }
}
