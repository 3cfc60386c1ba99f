import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.StringJoiner;

/**
 * Calls kernels as plain Java, for comparison with the simulator.
 *
 * <p>Each line of input is a class, a method and its arguments, separated by tabs. An argument is its shape and its
 * little-endian bytes, as in {@code 3,4;00ff...}. The answer is a line with the bytes of each argument afterwards.
 */
public final class RunKernels {
    private RunKernels() {}

    public static void main(String[] args) throws Exception {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line : input.lines().toList()) {
            try {
                System.out.println(call(line.split("\t")));
            } catch (InvocationTargetException thrown) {
                System.out.println("threw " + thrown.getCause().getClass());
            }
        }
    }

    private static String call(String[] request) throws ReflectiveOperationException {
        Method[] methods = Class.forName(request[0]).getMethods();
        Method method = Arrays.stream(methods).filter(it -> it.getName().equals(request[1])).findAny().orElseThrow();
        Object[] arguments = new Object[method.getParameterCount()];
        for (int i = 0; i < arguments.length; i++) {
            String[] parts = request[i + 2].split(";");
            arguments[i] = create(method.getParameterTypes()[i], parts[0], HexFormat.of().parseHex(parts[1]));
        }
        method.invoke(null, arguments);
        StringJoiner answer = new StringJoiner("\t");
        for (Object argument : arguments) {
            ByteBuffer stored = storage(argument);
            byte[] bytes = new byte[stored.capacity()];
            stored.get(0, bytes);
            answer.add(HexFormat.of().formatHex(bytes));
        }
        return answer.toString();
    }

    private static Object create(Class<?> type, String shape, byte[] bytes) throws ReflectiveOperationException {
        if (type == long[].class) {
            long[] values = new long[bytes.length / Long.BYTES];
            ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().get(values);
            return values;
        }
        Object[] extents = Arrays.stream(shape.split(",")).filter(it -> !it.isEmpty()).map(Integer::valueOf).toArray();
        Class<?>[] types = new Class<?>[extents.length];
        Arrays.fill(types, int.class);
        Object container = type.getConstructor(types).newInstance(extents);
        storage(container).put(bytes);
        return container;
    }

    private static ByteBuffer storage(Object argument) throws ReflectiveOperationException {
        if (argument instanceof long[] values) {
            ByteBuffer copy = ByteBuffer.allocate(values.length * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
            copy.asLongBuffer().put(values);
            return copy;
        }
        // Memory segments are a preview in JDK 21, which reflection spares this file.
        Method getSegment = argument.getClass().getMethod("getSegment");
        return (ByteBuffer) getSegment.getReturnType().getMethod("asByteBuffer").invoke(getSegment.invoke(argument));
    }
}
