package dev.inlay.compat;

import com.google.gson.Gson;
import dev.inlay.compat.readers.Adapter;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.jboss.shrinkwrap.resolver.api.maven.Maven;
import org.jspecify.annotations.Nullable;

/**
 * Starts an adapter in a JVM whose class path holds the given artifacts, what they depend on, and
 * no part of Inlay's reader.
 */
record JavaLauncher(int oldestJava, int newestJava, List<String> arguments, List<String> artifacts)
    implements Peer.Launcher {
  /** These processes are short, so starting quickly matters more than running quickly. */
  static final List<String> QUICK_START =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xms256m", "-Xmx1g");

  @Override
  public List<String> command() throws IOException, Peer.Unavailable {
    List<String> command = new ArrayList<>();
    command.add(javaHome().resolve("bin/java").toString());
    command.addAll(QUICK_START);
    command.addAll(List.of("-Duser.timezone=UTC", "-cp", classPath()));
    command.addAll(arguments);
    return command;
  }

  private String classPath() {
    List<String> entries = new ArrayList<>();
    for (Class<?> member : List.of(Adapter.class, Gson.class, Nullable.class)) {
      String location = member.getProtectionDomain().getCodeSource().getLocation().toString();
      entries.add(Path.of(URI.create(location)).toString());
    }
    // Two resolutions at once could both download into one file of the local repository.
    synchronized (JavaLauncher.class) {
      for (File jar : Maven.resolver().resolve(artifacts).withTransitivity().asFile()) {
        entries.add(jar.toString());
      }
    }
    return String.join(File.pathSeparator, entries);
  }

  /** This JVM if it will do, or else one in INLAY_JAVA_HOMES, or one installed beside this. */
  private Path javaHome() throws IOException, Peer.Unavailable {
    Path current = Path.of(System.getProperty("java.home"));
    List<Path> homes = new ArrayList<>(List.of(current));
    String named = System.getenv("INLAY_JAVA_HOMES");
    if (named != null) {
      Stream.of(named.split(File.pathSeparator, -1)).map(Path::of).forEach(homes::add);
    }
    try (Stream<Path> neighbours = Files.list(current.getParent())) {
      neighbours.sorted().forEach(homes::add);
    }
    for (Path home : homes) {
      if (suits(home)) {
        return home;
      }
    }
    throw new Peer.Unavailable("no suitable JDK, such as " + oldestJava + ", in INLAY_JAVA_HOMES");
  }

  private boolean suits(Path home) throws IOException {
    if (!Files.isRegularFile(home.resolve("release"))) {
      return false;
    }
    Properties release = new Properties();
    try (Reader reader = Files.newBufferedReader(home.resolve("release"))) {
      release.load(reader);
    }
    int feature =
        Integer.parseInt(
            release.getProperty("JAVA_VERSION", "0").replaceAll("^\\D*(\\d+).*", "$1"));
    return feature >= oldestJava && feature <= newestJava;
  }
}
