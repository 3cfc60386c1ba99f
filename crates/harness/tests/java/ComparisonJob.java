package stormglass;

import java.lang.foreign.Arena;
import java.util.List;

/** Compares buffers that are spelled out in the job's settings. */
public final class ComparisonJob implements Job.Handler {
    @Override
    public Object run(Job job) {
        boolean wasUploaded = Boolean.parseBoolean(job.text("uploaded"));
        return Comparison.of(read(job, "before"), read(job, "expected"), read(job, "actual"), 1e-3, at -> wasUploaded);
    }

    private static Buffer read(Job job, String key) {
        Buffer.Element element = Buffer.Element.valueOf(job.text("element"));
        List<String> values = job.list(key);
        Buffer buffer = new Buffer(key, element, Arena.ofAuto().allocate((long) values.size() * element.bytes, 8));
        for (int at = 0; at < values.size(); at++) {
            String value = values.get(at);
            buffer.set(at, element.isFloating() ? (Number) Double.valueOf(value) : (Number) Long.valueOf(value));
        }
        return buffer;
    }
}
