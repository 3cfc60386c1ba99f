package particles;

import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

class State {
    private final FloatArray positions;
    private final FloatArray wind;
    private FloatArray energies;

    State(int count) {
        positions = new FloatArray(count);
        wind = new FloatArray(count);
        energies = new FloatArray(count); //~ unset =>
        positions.init(0f);
        wind.init(1f);
    }

    FloatArray positions() { return positions; }
    FloatArray wind() { return wind; }
    FloatArray energies() { return energies; }
}
