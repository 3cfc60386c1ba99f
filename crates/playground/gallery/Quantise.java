// This is valid Java, and TornadoVM refuses it when the program runs: it has no
// device code for Math.floor. Stormglass says so as you type.
//
// Apply the fix, press Run to simulate the kernel, or paste in one of your own.

import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class Quantise {

    public static void toSteps(FloatArray signal, FloatArray steps) {
        for (@Parallel int i = 0; i < signal.getSize(); i++) {
            float level = (float) Math.floor(signal.get(i) * 8);
            steps.set(i, level / 8);
        }
    }
}
