package mistakes;

/** Ordinary Java, which is at fault only because kernels call it. */
final class Colours {
    private Colours() {}

    static float rotate(float hue, float degrees) {
        return wrap(hue + degrees, 360f);
    }

    static float wrap(float value, float period) {
        return value % period;
    }

    static float checked(float level) {
        if (level < 0f) {
            throw new IllegalArgumentException();
        }
        return level;
    }
}
