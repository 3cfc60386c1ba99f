// A correct kernel: each thread reads and writes only its own element.
//
// Press Run. Stormglass makes up the inputs, and you can change them.
// The Harness tab has a Java program that runs the same test on a real device.

import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.exceptions.Debug;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class Saxpy {

    public static void saxpy(float a, FloatArray x, FloatArray y) {
        for (@Parallel int i = 0; i < x.getSize(); i++) {
            y.set(i, a * x.get(i) + y.get(i));
            if (i < 3) {
                Debug.printf("element %d is done\n", i);
            }
        }
    }
}
