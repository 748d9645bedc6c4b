package dev.inlay.job;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/**
 * The command's own jars, from inside the job's. They get a class loader to themselves, so that
 * Spark's versions of parquet-java and the codecs cannot change a file's bytes. Only Hadoop, with
 * the cluster's file systems and credentials, the log, and JDBC drivers for catalogs are Spark's.
 */
final class NestedCommand extends URLClassLoader {
  private static final String FOLDER = "lib/";
  private static final List<String> SHARED = List.of("org.apache.hadoop.", "org.slf4j.");
  private static final ClassLoader SPARKS = NestedCommand.class.getClassLoader();

  /** DriverManager gives a driver only to code whose class loader finds that very class. */
  private static final Map<String, Class<?>> DRIVERS = new ConcurrentHashMap<>();

  private static @Nullable Class<?> command;

  static {
    registerAsParallelCapable();
  }

  private NestedCommand(URL[] jars) {
    super(jars, getPlatformClassLoader());
  }

  /** Lends the command the JDBC drivers that Spark has, those of {@code --jars} too. */
  static void shareDrivers() {
    DriverManager.drivers()
        .forEach(driver -> DRIVERS.put(driver.getClass().getName(), driver.getClass()));
  }

  /** Calls one of {@code ClusterCommand}'s methods. */
  static Object call(String name, Object... arguments) throws Exception {
    Method method =
        Arrays.stream(command().getMethods())
            .filter(each -> each.getName().equals(name))
            .findFirst()
            .orElseThrow();
    Thread thread = Thread.currentThread();
    ClassLoader sparks = thread.getContextClassLoader();
    thread.setContextClassLoader(new Context(sparks, command().getClassLoader()));
    try {
      return method.invoke(null, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof Exception cause ? cause : e;
    } finally {
      thread.setContextClassLoader(sparks);
    }
  }

  /**
   * Hadoop looks for its drivers through the thread's class loader, and Iceberg and Avro for their
   * own classes, of which a cluster may have another copy.
   */
  private static final class Context extends ClassLoader {
    private final ClassLoader nested;

    Context(ClassLoader sparks, ClassLoader nested) {
      super(sparks);
      this.nested = nested;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      return name.startsWith("org.apache.iceberg.") || name.startsWith("org.apache.avro.")
          ? nested.loadClass(name)
          : super.loadClass(name, resolve);
    }
  }

  private static synchronized Class<?> command() throws Exception {
    if (command == null) {
      command = new NestedCommand(unpack()).loadClass("dev.inlay.cli.convert.ClusterCommand");
    }
    return command;
  }

  private static URL[] unpack() throws IOException, URISyntaxException {
    Path job =
        Path.of(NestedCommand.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Path folder = Files.createTempDirectory("inlay-job");
    folder.toFile().deleteOnExit();
    List<URL> jars = new ArrayList<>();
    try (var outer = new JarFile(job.toFile())) {
      for (JarEntry entry : Collections.list(outer.entries())) {
        if (entry.getName().startsWith(FOLDER) && !entry.isDirectory()) {
          Path jar = folder.resolve(jars.size() + ".jar");
          jar.toFile().deleteOnExit();
          try (InputStream in = outer.getInputStream(entry)) {
            Files.copy(in, jar);
          }
          jars.add(jar.toUri().toURL());
        }
      }
    }
    return jars.toArray(URL[]::new);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    Class<?> driver = DRIVERS.get(name);
    if (driver != null) {
      return driver;
    }
    return SHARED.stream().anyMatch(name::startsWith)
        ? SPARKS.loadClass(name)
        : super.loadClass(name, resolve);
  }

  /** The cluster's settings say whether {@code s3://} is one of Hadoop's schemes. */
  @Override
  public @Nullable URL getResource(String name) {
    return name.equals("core-site.xml") ? SPARKS.getResource(name) : super.getResource(name);
  }
}
