package particles;

import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

final class Physics {
    static float timeStep = 1f;

    static void move(FloatArray positions, FloatArray wind) {
        for (@Parallel int i = 0; i < positions.getSize(); i++) {
            push(positions, i, wind.get(i));
        }
    }

    private static void push(FloatArray target, int i, float speed) {
        target.set(i, target.get(i) + speed * timeStep);
    }

    static void measure(FloatArray wind, FloatArray energies) {
        for (@Parallel int i = 0; i < wind.getSize(); i++) {
            energies.set(i, wind.get(i) * wind.get(i));
        }
    }
}
