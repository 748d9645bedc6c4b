package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** One run of the command inside the test's JVM. Arguments are passed as their toString(). */
public record Run(int exitCode, byte[] bytes, String err) {
  public static Run inlay(Object... arguments) {
    return run(new byte[0], false, arguments);
  }

  public static Run withInput(byte[] input, Object... arguments) {
    return run(input, false, arguments);
  }

  /** Runs as if standard output and standard error were a terminal. */
  public static Run onTerminal(Object... arguments) {
    return run(new byte[0], true, arguments);
  }

  private static Run run(byte[] input, boolean terminal, Object[] arguments) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    int exitCode =
        Main.run(
            new Streams(new ByteArrayInputStream(input), out, err, terminal, terminal),
            Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
    return new Run(exitCode, out.toByteArray(), err.toString(UTF_8));
  }

  public String out() {
    return new String(bytes, UTF_8);
  }

  public List<String> lines() {
    return out().lines().toList();
  }

  public JsonNode json() throws IOException {
    return new ObjectMapper().readTree(bytes);
  }

  /** Asserts exit code 0. */
  public Run succeeded() {
    assertThat(exitCode).as("exit code; standard error: %s", err).isZero();
    return this;
  }

  /** Asserts the exit code and that standard error is one message, which it returns. */
  public String failed(int expectedExitCode) {
    assertThat(exitCode).as("exit code; standard error: %s", err).isEqualTo(expectedExitCode);
    assertThat(err).startsWith("inlay: ").hasLineCount(1).doesNotContain("Exception");
    return err.strip();
  }
}
