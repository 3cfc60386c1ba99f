package stormglass;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A kernel and how to feed it. The method is found by reflection, so it may be private or a lambda. */
public final class Subject {
    /** Makes the same arguments whenever it is called with the same size and seed. */
    public interface Inputs {
        void add(Arguments arguments, long size, long seed) throws Exception;
    }

    /** The global and local sizes of one to three axes. */
    public record Grid(long[] global, long[] local) {}

    /** Runs a kernel on the JVM. */
    public interface Reference {
        void run(Method method, List<Object> arguments, Grid grid) throws Throwable;
    }

    final MethodHandles.Lookup lookup;
    private final String className;
    private final String methodName;
    private final List<String> parameterTypes;
    private int lambda = -1;
    private int captures;
    private double tolerance;
    private Inputs inputs;
    private LongFunction<Grid> grid = size -> null;
    private Reference reference = (method, arguments, unused) -> call(method, arguments);
    private UnaryOperator<ClassLoader> referenceLoader = UnaryOperator.identity();

    /** The parameter types are simple names, or "?" for any. The lookup must come from the kernel's class loader. */
    public Subject(MethodHandles.Lookup lookup, String className, String methodName, String... parameterTypes) {
        this.lookup = lookup;
        this.className = className;
        this.methodName = methodName;
        this.parameterTypes = List.of(parameterTypes);
    }

    /** The kernel is a lambda in the named method, at this position among those with the same parameters. */
    public Subject lambda(int position, int capturedLocals) {
        lambda = position;
        captures = capturedLocals;
        return this;
    }

    public Subject inputs(Inputs chosen) {
        inputs = chosen;
        return this;
    }

    public Subject grid(LongFunction<Grid> chosen) {
        grid = chosen;
        return this;
    }

    /** Replaces the plain call that gives Java's result. */
    public Subject reference(UnaryOperator<ClassLoader> loader, Reference chosen) {
        referenceLoader = loader;
        reference = chosen;
        return this;
    }

    /** See {@link Comparison}. */
    public Subject tolerance(double chosen) {
        tolerance = chosen;
        return this;
    }

    public double tolerance() {
        return tolerance;
    }

    /** Null unless the kernel takes a KernelContext. */
    public Grid grid(long size) {
        return grid.apply(size);
    }

    public Arguments deviceArguments(long size, long seed) throws Exception {
        return arguments(lookup.lookupClass().getClassLoader(), size, seed);
    }

    public Arguments javaArguments(long size, long seed) throws Exception {
        return arguments(referenceLoader.apply(lookup.lookupClass().getClassLoader()), size, seed);
    }

    private Arguments arguments(ClassLoader loader, long size, long seed) throws Exception {
        Arguments arguments = new Arguments(loader);
        inputs.add(arguments, size, seed);
        arguments.requireComplete();
        return arguments;
    }

    /** Runs the kernel on the JVM, over arguments from {@link #javaArguments}. */
    public void runInJava(Arguments arguments, long size) throws Throwable {
        reference.run(method(arguments), arguments.values(), grid(size));
    }

    /** The kernel, from the class loader that the arguments belong to. */
    public Method method(Arguments arguments) throws ReflectiveOperationException {
        // The compiler numbers a method's lambdas in the order in which they are written.
        Method method = Arrays.stream(arguments.type(className).getDeclaredMethods())
                .filter(this::matches)
                .sorted(Comparator.comparing((Method it) -> it.getName().length()).thenComparing(Method::getName))
                .skip(Math.max(lambda, 0))
                .findFirst()
                .orElseThrow(() -> new NoSuchMethodException(className + "." + methodName + parameterTypes));
        method.setAccessible(true);
        return method;
    }

    /** How many leading arguments a task holds in its lambda object: the receiver and the captured locals. */
    int boundCount(Method method) {
        return captures + (Modifier.isStatic(method.getModifiers()) ? 0 : 1);
    }

    private boolean matches(Method method) {
        Class<?>[] types = method.getParameterTypes();
        String name = method.getName();
        return (lambda < 0 ? name.equals(methodName) : name.startsWith("lambda$" + methodName + "$"))
                && !method.isBridge()
                && types.length == parameterTypes.size()
                && IntStream.range(0, types.length).allMatch(at -> matches(types[at], parameterTypes.get(at)));
    }

    private boolean matches(Class<?> type, String name) {
        return name.startsWith("?") || name.equals(type.getSimpleName())
                || lambda >= 0 && name.equals(MethodType.methodType(type).unwrap().returnType().getSimpleName());
    }

    /** Calls a method with the receiver, if it has one, as the first argument. */
    public static void call(Method method, List<Object> arguments) throws Throwable {
        int first = Modifier.isStatic(method.getModifiers()) ? 0 : 1;
        try {
            method.invoke(first == 0 ? null : arguments.get(0), arguments.subList(first, arguments.size()).toArray());
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }
}
