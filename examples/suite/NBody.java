package suite;

import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

/** nbody: one time step of bodies that all attract each other. A body is x, y, z and its mass. */
final class NBody {
    private static final float STEP = 0.005f;
    /** Keeps the force between close bodies finite, and that of a body on itself zero. */
    private static final float SOFTENING = 0.01f;

    private NBody() {}

    static void advance(FloatArray bodies, FloatArray velocities, FloatArray moved, int n) {
        for (@Parallel int i = 0; i < n; i++) {
            float x = bodies.get(4 * i);
            float y = bodies.get(4 * i + 1);
            float z = bodies.get(4 * i + 2);
            float ax = 0;
            float ay = 0;
            float az = 0;
            for (int other = 0; other < n; other++) {
                float dx = bodies.get(4 * other) - x;
                float dy = bodies.get(4 * other + 1) - y;
                float dz = bodies.get(4 * other + 2) - z;
                float squared = dx * dx + dy * dy + dz * dz + SOFTENING;
                float pull = bodies.get(4 * other + 3) / (squared * TornadoMath.sqrt(squared));
                ax += pull * dx;
                ay += pull * dy;
                az += pull * dz;
            }
            moved.set(4 * i, x + STEP * accelerate(velocities, 3 * i, ax));
            moved.set(4 * i + 1, y + STEP * accelerate(velocities, 3 * i + 1, ay));
            moved.set(4 * i + 2, z + STEP * accelerate(velocities, 3 * i + 2, az));
            moved.set(4 * i + 3, bodies.get(4 * i + 3));
        }
    }

    private static float accelerate(FloatArray velocities, int at, float acceleration) {
        float velocity = velocities.get(at) + STEP * acceleration;
        velocities.set(at, velocity);
        return velocity;
    }
}
