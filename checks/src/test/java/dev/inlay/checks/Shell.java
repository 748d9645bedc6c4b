package dev.inlay.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** Runs scripts in a folder, where {@code inlay}, {@code ./inlay} and {@code java} are today's. */
record Shell(Path folder) {
  /** Returns what the script printed, and requires that each of its commands succeeded. */
  String run(String script) throws IOException, InterruptedException {
    write("inlay", "#!/bin/sh\nexec java dev.inlay.cli.Main \"$@\"\n").toFile().setExecutable(true);
    Path out = folder.resolve(".out");
    Path errors = folder.resolve(".errors");
    var builder =
        new ProcessBuilder("bash", "-euo", "pipefail", write(".script", script).toString())
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(errors.toFile());
    var environment = builder.environment();
    String java = System.getProperty("java.home") + "/bin";
    environment.put("PATH", folder + ":" + java + ":" + environment.get("PATH"));
    environment.put("CLASSPATH", folder + ":" + System.getProperty("java.class.path"));
    environment.put("LC_ALL", "C.UTF-8");
    environment.put(
        "JDK_JAVA_OPTIONS",
        "--add-opens=java.base/java.nio=ALL-UNNAMED -XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    Process process = builder.start();
    try {
      boolean ended = process.waitFor(5, TimeUnit.MINUTES);
      assertThat(ended && process.exitValue() == 0)
          .withFailMessage("%s failed: %s", script, Files.readString(errors))
          .isTrue();
      return Files.readString(out);
    } finally {
      process.destroyForcibly();
    }
  }

  Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
