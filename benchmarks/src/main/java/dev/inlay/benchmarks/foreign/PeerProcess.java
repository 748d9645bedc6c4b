package dev.inlay.benchmarks.foreign;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.benchmarks.harness.Contest;
import dev.inlay.benchmarks.harness.Timing;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.util.List;

/** A Python that stays up between samples, so that its start and its imports are not timed. */
public final class PeerProcess implements AutoCloseable {
  private final Process process;
  private final BufferedWriter requests;
  private final BufferedReader replies;

  PeerProcess(List<String> command) throws IOException {
    process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    requests = process.outputWriter(UTF_8);
    replies = process.inputReader(UTF_8);
  }

  /** Enters one of the tasks of read_files.py. */
  public void enter(Contest contest, String contender, String task) {
    contest.addSelfTimed(contender, () -> ask(task + " answer"), seconds -> time(task, seconds));
  }

  private Timing time(String task, double seconds) throws IOException {
    String[] clocks = ask(task + " " + seconds).split(" ", 2);
    return new Timing(Double.parseDouble(clocks[0]), Double.parseDouble(clocks[1]));
  }

  private String ask(String request) throws IOException {
    requests.write(request + "\n");
    requests.flush();
    String reply = replies.readLine();
    if (reply == null) {
      throw new IOException("Python ended without an answer to: " + request);
    }
    return reply;
  }

  @Override
  public void close() {
    process.destroy();
  }
}
