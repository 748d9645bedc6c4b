package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs ./inlay in a small checkout, with a stand-in for Maven that counts its builds. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
  private static final String MAVEN =
      """
      #!/bin/sh
      echo build >>builds
      echo '[INFO] noise'
      [ -e broken ] && echo '[ERROR] it does not compile' && exit 1
      sleep 0.1
      bin=cli/target/inlay-1/inlay-1/bin
      mkdir -p $bin
      printf '#!/bin/sh\\nprintf "<%%s>" "$PWD" "$@"\\n' >$bin/inlay
      chmod +x $bin/inlay
      """;

  @TempDir Path elsewhere;
  private Path checkout;
  private Path source;

  @BeforeEach
  void makeCheckout() throws IOException {
    checkout = elsewhere.resolve("a checkout");
    source = Files.createDirectories(checkout.resolve("wasm-pages/src/main")).resolve("A.java");
    Files.createFile(source);
    script(checkout.resolve("inlay"), Files.readString(Samples.ROOT.resolve("inlay")));
    script(elsewhere.resolve("mvn"), MAVEN);
    Files.createSymbolicLink(elsewhere.resolve("link"), Path.of("a checkout/inlay"));
  }

  @Test
  void buildsOnceQuietlyAndRunsInTheCallersFolderThroughALink() throws Exception {
    for (int i = 0; i < 2; i++) {
      Run run = finish(start());

      assertThat(run.succeeded().out()).isEqualTo("<" + elsewhere.toRealPath() + "><a b><*>");
      assertThat(run.err()).isEmpty();
    }
    assertThat(builds()).hasSize(1);
  }

  @Test
  void buildsAgainWhenASourceChangesOrGoes() throws Exception {
    finish(start()).succeeded();
    Files.writeString(source, "changed");
    finish(start()).succeeded();
    Files.delete(source);
    finish(start()).succeeded();

    assertThat(builds()).hasSize(3);
  }

  @Test
  void twoRunsAtOnceShareOneBuild() throws Exception {
    for (Process process : List.of(start(), start())) {
      finish(process).succeeded();
    }
    assertThat(builds()).hasSize(1);
  }

  @Test
  void aFailedBuildIsShownAndTheOldCommandDoesNotRun() throws Exception {
    finish(start()).succeeded();
    Files.writeString(source, "changed");
    Files.createFile(checkout.resolve("broken"));
    Run run = finish(start());

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("it does not compile", "the build failed");
  }

  private static void script(Path path, String text) throws IOException {
    Files.writeString(path, text);
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
  }

  private Process start() throws IOException {
    var builder = new ProcessBuilder("./link", "a b", "*").directory(elsewhere.toFile());
    builder.environment().merge("PATH", elsewhere + ":", (path, first) -> first + path);
    return builder.start();
  }

  private static Run finish(Process process) throws Exception {
    byte[] out = process.getInputStream().readAllBytes();
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), out, err);
  }

  private List<String> builds() throws IOException {
    return Files.readAllLines(checkout.resolve("builds"));
  }
}
