package mistakes;

import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public final class Pipeline {
    private Pipeline() {}

    public static TaskGraph of(FloatArray hues, FloatArray levels) {
        return new TaskGraph("image")
                .transferToDevice(DataTransferMode.EVERY_EXECUTION, hues, levels)
                .task("brighten", Filters::brighten, levels, 1.2f)
                .task("hue", Filters::shiftHue, hues, 30f)
                .task("invert", Filters::invert, levels)
                .task("accumulate", Filters::accumulate, levels)
                .transferToHost(DataTransferMode.EVERY_EXECUTION, hues, levels);
    }
}
