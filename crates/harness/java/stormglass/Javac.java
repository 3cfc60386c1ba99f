package stormglass;

import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles a kernel's files, and only those others that they need, with the debug tables that TornadoVM requires. */
final class Javac {
    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();

    /** It keeps the class path's jars open, which saves reading their indexes for every job. */
    private static StandardJavaFileManager files;
    private static String filesRevision;

    private Javac() {}

    /** Returns the folders of the project's classes and the harness's. The former is reused until a file changes. */
    static List<Path> compile(Job job) throws IOException, Job.Failure {
        if (!job.text("classpathRevision").equals(filesRevision)) {
            if (files != null) {
                files.close();
            }
            files = COMPILER.getStandardFileManager(null, null, StandardCharsets.UTF_8);
            filesRevision = job.text("classpathRevision");
        }
        List<Path> own = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator)).map(Path::of).toList();
        Path classes = Path.of(job.text("classes"));
        if (!Files.exists(classes)) {
            Path fresh = job.folder.resolve("project");
            List<Path> classpath = Stream.concat(job.list("classpath").stream().map(Path::of), own.stream()).toList();
            run(job.list("compile"), job.list("sources"), classpath, fresh, "javac");
            Files.move(fresh, classes);
        }
        Path harness = job.folder.resolve("harness");
        List<Path> classpath = Stream.concat(own.stream(), job.list("api").stream().map(Path::of)).toList();
        run(List.of(job.folder.resolve(job.text("harness") + ".java").toString()), List.of(), classpath, harness, "job");
        return List.of(harness, classes);
    }

    private static void run(List<String> chosen, List<String> index, List<Path> classpath, Path output, String step)
            throws IOException, Job.Failure {
        files.setLocationFromPaths(StandardLocation.CLASS_PATH, classpath);
        files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
        files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(Files.createDirectories(output)));
        List<String> options = new ArrayList<>(List.of("-g", "-proc:none", "-nowarn", "-Xprefer:source", "-Xmaxerrs",
                "20", "--enable-preview", "-source", Integer.toString(Runtime.version().feature())));
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent()) {
            options.add("--add-modules=jdk.incubator.vector");
        }
        StringWriter messages = new StringWriter();
        List<Source> units = chosen.stream().map(path -> new Source(Path.of(path), "")).toList();
        if (!COMPILER.getTask(messages, new Indexed(index), null, options, null, units).call()) {
            throw new Job.Failure(step, messages.toString());
        }
    }

    /** A source file as Stormglass reads it: without a byte order mark, and with stray bytes replaced. */
    private static final class Source extends SimpleJavaFileObject {
        final Path path;
        final String className;

        Source(Path path, String packageName) {
            super(path.toUri(), Kind.SOURCE);
            this.path = path;
            String name = path.getFileName().toString().replaceFirst("\\.java$", "");
            className = packageName.isEmpty() ? name : packageName + "." + name;
        }

        @Override
        public String getName() {
            return path.toString();
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
            return new String(Files.readAllBytes(path), StandardCharsets.UTF_8).replaceFirst("^\\uFEFF", "");
        }
    }

    /** Finds sources by the package that they declare, so folders need not match and module-info.java plays no part. */
    private static final class Indexed extends ForwardingJavaFileManager<StandardJavaFileManager> {
        private final Map<String, List<JavaFileObject>> packages = new HashMap<>();

        /** Each entry is a package, a space and a path. */
        Indexed(List<String> entries) {
            super(files);
            for (String entry : entries) {
                String[] parts = entry.split(" ", 2);
                packages.computeIfAbsent(parts[0], name -> new ArrayList<>()).add(new Source(Path.of(parts[1]), parts[0]));
            }
        }

        @Override
        public Iterable<JavaFileObject> list(Location location, String packageName, Set<JavaFileObject.Kind> kinds,
                boolean recurse) throws IOException {
            return location == StandardLocation.SOURCE_PATH ? packages.getOrDefault(packageName, List.of())
                    : super.list(location, packageName, kinds, recurse);
        }

        @Override
        public String inferBinaryName(Location location, JavaFileObject file) {
            return file instanceof Source source ? source.className : super.inferBinaryName(location, file);
        }
    }
}
