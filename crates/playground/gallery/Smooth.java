// Each iteration of a @Parallel loop is a thread. Here one thread reads a value
// while its neighbour overwrites it, so the result depends on which runs first.
//
// Press Run to see the race. To end it, write the means to a second array.

import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class Smooth {

    public static void inPlace(FloatArray samples) {
        for (@Parallel int i = 0; i < samples.getSize() - 1; i++) {
            float here = samples.get(i);
            float next = samples.get(i + 1);
            samples.set(i, (here + next) / 2);
        }
    }
}
