package dev.inlay.benchmarks.harness;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Runs what needs a process of its own, on the same JDK as the benchmarks. */
public final class Fork {
  private static final String JAVA_HOME = System.getProperty("java.home");
  private static final Pattern MINUTES_AND_SECONDS = Pattern.compile("(\\d+)m([\\d.]+)s");

  private Fork() {}

  /** The command that runs a class's {@code main}. */
  public static List<String> java(
      List<String> flags, String classPath, Class<?> main, Object... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(JAVA_HOME, "bin", "java").toString());
    command.addAll(flags);
    command.addAll(List.of("-cp", classPath, main.getName()));
    for (Object argument : arguments) {
      command.add(argument.toString());
    }
    return command;
  }

  /** Runs a command to its end. The shell that starts it tells its CPU time. */
  static Timing time(List<String> command) throws IOException, InterruptedException {
    List<String> shell = new ArrayList<>(List.of("sh", "-c", "\"$@\" >/dev/null && times", "sh"));
    shell.addAll(command);
    long start = System.nanoTime();
    String times = output(shell);
    double wall = (System.nanoTime() - start) / 1e9;
    return new Timing(childrenSeconds(times), wall);
  }

  /** The second line of {@code times} is the children's user and system time. */
  static double childrenSeconds(String times) {
    return MINUTES_AND_SECONDS
        .matcher(times.lines().toList().get(1).replace(',', '.'))
        .results()
        .mapToDouble(time -> 60 * Long.parseLong(time.group(1)) + Double.parseDouble(time.group(2)))
        .sum();
  }

  /** Runs a command to its end and returns its standard output. */
  public static String output(List<String> command) throws IOException, InterruptedException {
    var builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().put("JAVA_HOME", JAVA_HOME);
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(command.get(0) + " ended with status " + process.exitValue());
    }
    return output;
  }
}
