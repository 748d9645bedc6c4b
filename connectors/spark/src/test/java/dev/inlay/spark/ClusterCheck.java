package dev.inlay.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarFile;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Submits {@link ClusterJobs} to a Spark that has only its own jars, with the driver in Berlin and
 * the executor in UTC. It starts servers, so a step of .ci/run runs it.
 */
class ClusterCheck {
  private static final List<String> CLASS_PATH =
      List.of(System.getProperty("java.class.path").split(File.pathSeparator));
  private static final String CONNECTOR =
      CLASS_PATH.stream().filter(entry -> entry.contains("inlay-spark")).findFirst().orElseThrow();
  private static final String QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

  @TempDir Path home;

  @Test
  void theJarKeepsOutOfSparksPackages() throws IOException {
    try (var jar = new JarFile(CONNECTOR)) {
      assertThat(jar.stream().map(Object::toString).filter(name -> name.endsWith(".class")))
          .allMatch(name -> name.startsWith("dev/inlay/"));
    }
  }

  @Test
  void whatEverySparkLoadsRunsOnJava8() throws IOException {
    try (var jar = new JarFile(CONNECTOR)) {
      for (String name : List.of("InlayDataSource", "InlayPlugin", "SparkVersion")) {
        var file =
            new DataInputStream(
                jar.getInputStream(jar.getEntry("dev/inlay/spark/" + name + ".class")));
        file.skipNBytes(6);
        assertThat(file.readShort()).as("the class file version of " + name).isEqualTo((short) 52);
      }
    }
  }

  /** Today's example, and the released one if that differs. */
  static Set<String> examples() throws IOException {
    Set<String> examples = new HashSet<>();
    for (String manual : List.of("docs/spark.md", "fixtures/docs/4cb16be.md")) {
      String text = Files.readString(Path.of(System.getProperty("inlay.root"), manual));
      int start = text.indexOf("import org.apache.spark");
      examples.add(text.substring(start, text.indexOf("```", start)));
    }
    return examples;
  }

  @ParameterizedTest(name = "example {index}")
  @MethodSource("examples")
  void jobsAndTheManualsExampleRunOnAnExecutorInAnotherZone(String example) throws Exception {
    String jars =
        CLASS_PATH.stream()
            .filter(entry -> entry.endsWith(".jar") && !entry.equals(CONNECTOR))
            .collect(Collectors.joining(File.pathSeparator));
    Files.createDirectory(home.resolve("jars"));
    Files.createFile(home.resolve("RELEASE"));
    Path events = Files.createDirectory(home.resolve("events"));
    Path output = home.resolve("output.txt");
    var submit =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "--add-opens=java.base/sun.util.calendar=ALL-UNNAMED",
                "-Duser.timezone=Europe/Berlin",
                "--class-path=" + jars,
                "org.apache.spark.deploy.SparkSubmit",
                "--master=local-cluster[1,2,1024]",
                "--conf=spark.ui.enabled=false",
                "--conf=spark.task.maxFailures=1",
                "--conf=spark.executor.extraClassPath=" + jars,
                "--conf=spark.executor.extraJavaOptions=-Duser.timezone=UTC",
                "--conf=spark.sql.shuffle.partitions=2",
                "--conf=spark.sql.artifact.isolation.enabled=false",
                "--conf=spark.log.level=ERROR",
                "--conf=spark.driver.host=127.0.0.1",
                "--conf=spark.master.rest.enabled=false",
                "--conf=spark.scheduler.minRegisteredResourcesRatio=1",
                "--conf=spark.eventLog.enabled=true",
                "--conf=spark.eventLog.compress=false",
                "--conf=spark.eventLog.rolling.enabled=false",
                "--conf=spark.eventLog.dir=" + events.toUri(),
                "--jars=" + CONNECTOR,
                "--class=" + ClusterJobs.class.getName(),
                buildJobs(example).toString(),
                home.toString())
            .directory(home.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    submit.environment().put("SPARK_HOME", home.toString());
    submit.environment().put("SPARK_SCALA_VERSION", "2.13");
    submit.environment().put("SPARK_LOCAL_HOSTNAME", "127.0.0.1");
    submit.environment().put("JAVA_TOOL_OPTIONS", QUICK_START);
    Process driver = submit.start();
    try {
      assertThat(driver.waitFor(15, TimeUnit.MINUTES)).as("finished in time").isTrue();
    } finally {
      driver.descendants().forEach(ProcessHandle::destroyForcibly);
      driver.destroyForcibly();
    }

    assertThat(output).content().contains("334 orders");
    assertThat(driver.exitValue()).isZero();
    try (Stream<Path> logs = Files.list(events)) {
      Path log = logs.filter(file -> !file.toString().endsWith(".crc")).findFirst().orElseThrow();
      assertThat(Files.readAllLines(log))
          .filteredOn(event -> event.contains("SparkListenerTaskEnd"))
          .noneMatch(task -> task.contains("\"Executor ID\":\"driver\""))
          .anyMatch(task -> task.matches(".*pages decoded in the sandbox\",\"Update\":\"[1-9].*"));
    }
  }

  private Path buildJobs(String example) throws IOException {
    Path source = Files.writeString(home.resolve("Orders.java"), example);
    Path jar = home.resolve("orders.jar");
    tool(
        "javac",
        "-proc:none",
        "-cp",
        String.join(File.pathSeparator, CLASS_PATH),
        source.toString());
    tool(
        "jar",
        "cf",
        jar.toString(),
        "-C",
        home.toString(),
        "Orders.class",
        "-C",
        ClusterCheck.class.getProtectionDomain().getCodeSource().getLocation().getPath(),
        "dev");
    return jar;
  }

  private static void tool(String name, String... arguments) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}
