package stormglass;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes replies. The worker shares its class path with the user's code, so it brings no library of its own. */
final class Json {
    private Json() {}

    /** A record becomes an object, and an exception its stack trace. */
    static String of(Object value) {
        return switch (value) {
            case null -> "null";
            case Boolean flag -> flag.toString();
            case Number number -> Double.isFinite(number.doubleValue()) ? number.toString() : "null";
            case Enum<?> constant -> quote(constant.name().toLowerCase(Locale.ROOT));
            case long[] numbers -> Arrays.toString(numbers);
            case Collection<?> items -> items.stream().map(Json::of).collect(Collectors.joining(",", "[", "]"));
            case Map<?, ?> members -> members.entrySet().stream()
                    .map(member -> quote(member.getKey().toString()) + ":" + of(member.getValue()))
                    .collect(Collectors.joining(",", "{", "}"));
            case Record components -> of(members(components));
            case Throwable thrown -> quote(trace(thrown));
            default -> quote(value.toString());
        };
    }

    private static String trace(Throwable thrown) {
        StringWriter text = new StringWriter();
        (thrown instanceof InvocationTargetException ? thrown.getCause() : thrown)
                .printStackTrace(new PrintWriter(text));
        return text.toString();
    }

    private static Map<String, Object> members(Record value) {
        Map<String, Object> members = new LinkedHashMap<>();
        for (RecordComponent component : value.getClass().getRecordComponents()) {
            Method accessor = component.getAccessor();
            try {
                members.put(component.getName(), accessor.invoke(value));
            } catch (ReflectiveOperationException unreadable) {
                throw new IllegalStateException(unreadable);
            }
        }
        return members;
    }

    private static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        text.codePoints().forEach(point -> {
            if (point < ' ' || point == '"' || point == '\\') {
                quoted.append("\\u").append(Integer.toHexString(0x10000 | point), 1, 5);
            } else {
                quoted.appendCodePoint(Character.getType(point) == Character.SURROGATE ? '?' : point);
            }
        });
        return quoted.append('"').toString();
    }
}
