package dev.inlay.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarFile;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Submits the example in the manual to a Spark that has only its own jars. */
class ClusterIT {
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
          .allMatch(name -> name.startsWith("dev/inlay/") || name.startsWith("com/dylibso/"));
    }
  }

  @Test
  void theManualsExampleRunsOnExecutorsInOtherProcesses() throws Exception {
    Path jars = Files.createDirectory(home.resolve("jars"));
    for (String entry : CLASS_PATH) {
      Path link = jars.resolve(Path.of(entry).getFileName());
      if (entry.endsWith(".jar") && !entry.equals(CONNECTOR) && !Files.exists(link)) {
        Files.createSymbolicLink(link, Path.of(entry));
      }
    }
    Files.createFile(home.resolve("RELEASE"));
    Path events = Files.createDirectory(home.resolve("events"));
    Path output = home.resolve("output.txt");
    var submit =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "--class-path=" + jars + "/*",
                "org.apache.spark.deploy.SparkSubmit",
                "--master=local-cluster[2,1,1024]",
                "--conf=spark.ui.enabled=false",
                "--conf=spark.driver.host=127.0.0.1",
                "--conf=spark.master.rest.enabled=false",
                "--conf=spark.scheduler.minRegisteredResourcesRatio=1",
                "--conf=spark.eventLog.enabled=true",
                "--conf=spark.eventLog.compress=false",
                "--conf=spark.eventLog.rolling.enabled=false",
                "--conf=spark.eventLog.dir=" + events.toUri(),
                "--jars=" + CONNECTOR,
                "--class=Orders",
                buildExample().toString(),
                home.resolve("orders").toString())
            .directory(home.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    submit.environment().put("SPARK_HOME", home.toString());
    submit.environment().put("SPARK_SCALA_VERSION", "2.13");
    submit.environment().put("SPARK_LOCAL_HOSTNAME", "127.0.0.1");
    submit.environment().put("JAVA_TOOL_OPTIONS", QUICK_START);
    Process driver = submit.start();
    try {
      assertThat(driver.waitFor(5, TimeUnit.MINUTES)).as("finished in time").isTrue();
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

  private Path buildExample() throws IOException {
    String manual = Files.readString(Path.of(System.getProperty("inlay.root"), "docs/spark.md"));
    int start = manual.indexOf("```java") + "```java".length();
    Path source = home.resolve("Orders.java");
    Files.writeString(source, manual.substring(start, manual.indexOf("```", start)));
    Path jar = home.resolve("orders.jar");
    tool(
        "javac",
        "-proc:none",
        "-cp",
        String.join(File.pathSeparator, CLASS_PATH),
        source.toString());
    tool("jar", "cf", jar.toString(), "-C", home.toString(), "Orders.class");
    return jar;
  }

  private static void tool(String name, String... arguments) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}
