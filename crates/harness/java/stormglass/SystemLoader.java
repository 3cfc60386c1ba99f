package stormglass;

import java.net.URL;
import java.net.URLClassLoader;

/**
 * TornadoVM reads {@code @Parallel} from the class file that the system class loader finds, whoever loaded the class.
 * With none it fails, and with an older copy it silently runs one thread. This loader serves the current job's files.
 */
public final class SystemLoader extends ClassLoader {
    static volatile URLClassLoader current;

    public SystemLoader(ClassLoader parent) {
        super(parent);
    }

    @Override
    public URL getResource(String name) {
        URLClassLoader job = current;
        URL found = job == null ? null : job.findResource(name);
        return found != null ? found : super.getResource(name);
    }
}
