package stormglass;

import java.io.File;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.generators.core.BenchmarkGenerator;
import org.openjdk.jmh.generators.core.ClassInfo;
import org.openjdk.jmh.generators.core.FieldInfo;
import org.openjdk.jmh.generators.core.FileSystemDestination;
import org.openjdk.jmh.generators.core.GeneratorSource;
import org.openjdk.jmh.generators.core.MethodInfo;
import org.openjdk.jmh.generators.core.ParameterInfo;

/** What JMH measures: the variant that a job names, set up afresh in the forked JVM. */
public final class JmhBenchmark {
    private JmhBenchmark() {}

    /** The state that both benchmarks have. */
    public abstract static class Prepared {
        Workload workload;
        Variant variant;

        @Setup(Level.Trial)
        public void prepare() throws Throwable {
            Job job = new Job(Path.of(System.getProperty("stormglass.job")), new Channel("jmh"));
            Launch.useDevice(job.text("device"));
            workload = new Workload(job.subject(), job);
            workload.reset();
            variant = Variant.of(workload, job);
        }
    }

    /** For a kernel that leaves its inputs alone. */
    @State(Scope.Thread)
    public static class Plain extends Prepared {
        @Benchmark
        public void run() throws Exception {
            variant.run();
        }
    }

    /** For a kernel that needs fresh inputs, which makes JMH time each call by itself. */
    @State(Scope.Thread)
    public static class InPlace extends Prepared {
        @Setup(Level.Invocation)
        public void refresh() {
            workload.refresh();
        }

        @Benchmark
        public void run() throws Exception {
            variant.run();
        }
    }

    /** Has JMH write its stubs. TornadoVM's SDK has JMH's core, but not the annotation processor that would call it. */
    public static void generate(File folder) {
        GeneratorSource source = new GeneratorSource() {
            @Override
            public Collection<ClassInfo> getClasses() {
                return List.of(new ClassView(Plain.class), new ClassView(InPlace.class));
            }

            @Override
            public ClassInfo resolveClass(String name) {
                return getClasses().stream().filter(it -> it.getQualifiedName().equals(name)).findAny().orElseThrow();
            }
        };
        FileSystemDestination destination = new FileSystemDestination(folder, folder);
        BenchmarkGenerator generator = new BenchmarkGenerator();
        generator.generate(source, destination);
        generator.complete(source, destination);
        if (destination.hasErrors()) {
            throw new IllegalStateException(destination.getErrors().toString());
        }
    }

    /** Describes the classes above to JMH. What is true of them all, and of their methods, is stated here. */
    private abstract static class View<T extends AnnotatedElement> {
        final T element;
        private final int modifiers;

        View(T element, int modifiers) {
            this.element = element;
            this.modifiers = modifiers;
        }

        public <A extends Annotation> A getAnnotation(Class<A> type) {
            return element.getAnnotation(type);
        }

        public boolean isPublic() {
            return Modifier.isPublic(modifiers);
        }

        public boolean isAbstract() {
            return Modifier.isAbstract(modifiers);
        }

        public boolean isStrictFP() {
            return false;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof View<?> view && element.equals(view.element);
        }

        @Override
        public int hashCode() {
            return element.hashCode();
        }
    }

    private static final class ClassView extends View<Class<?>> implements ClassInfo {
        ClassView(Class<?> type) {
            super(type, type.getModifiers());
        }

        static ClassInfo of(Class<?> type) {
            return type == null || type == Object.class ? null : new ClassView(type);
        }

        @Override
        public String getPackageName() {
            return element.getPackageName();
        }

        @Override
        public String getQualifiedName() {
            return element.getCanonicalName();
        }

        @Override
        public String getName() {
            return element.getSimpleName();
        }

        @Override
        public ClassInfo getSuperClass() {
            return of(element.getSuperclass());
        }

        @Override
        public ClassInfo getDeclaringClass() {
            return of(element.getDeclaringClass());
        }

        @Override
        public Collection<FieldInfo> getFields() {
            return List.of();
        }

        @Override
        public Collection<MethodInfo> getMethods() {
            return Stream.of(element.getDeclaredMethods()).<MethodInfo>map(MethodView::new).toList();
        }

        @Override
        public Collection<MethodInfo> getConstructors() {
            return Stream.of(element.getDeclaredConstructors()).<MethodInfo>map(MethodView::new).toList();
        }

        @Override
        public boolean isFinal() {
            return false;
        }

        @Override
        public boolean isInner() {
            return false;
        }

        @Override
        public boolean isEnum() {
            return false;
        }

        @Override
        public Collection<String> getEnumConstants() {
            return List.of();
        }
    }

    private static final class MethodView extends View<Executable> implements MethodInfo {
        MethodView(Executable method) {
            super(method, method.getModifiers());
        }

        @Override
        public String getName() {
            return element.getName();
        }

        @Override
        public String getQualifiedName() {
            return getDeclaringClass().getQualifiedName() + "." + getName();
        }

        @Override
        public String getReturnType() {
            return element instanceof Method method ? method.getReturnType().getName() : "void";
        }

        @Override
        public Collection<ParameterInfo> getParameters() {
            return List.of();
        }

        @Override
        public ClassInfo getDeclaringClass() {
            return new ClassView(element.getDeclaringClass());
        }

        @Override
        public boolean isSynchronized() {
            return false;
        }

        @Override
        public boolean isStatic() {
            return false;
        }

        @Override
        public int compareTo(MethodInfo other) {
            return getQualifiedName().compareTo(other.getQualifiedName());
        }
    }
}
