package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;

/** The standard streams of one run. All text is UTF-8, and lines end with a line feed. */
public final class Streams {
  private final InputStream in;

  private final OutputStream out;
  private final PrintWriter text;
  private final PrintWriter err;
  private final boolean outIsTerminal;
  private final boolean errIsTerminal;

  public Streams(
      InputStream in,
      OutputStream out,
      OutputStream err,
      boolean outIsTerminal,
      boolean errIsTerminal) {
    this.in = in;
    this.out = new BufferedOutputStream(new StandardOutput(out), 1 << 16);
    this.text = new PrintWriter(new OutputStreamWriter(this.out, UTF_8));
    this.err = new PrintWriter(new OutputStreamWriter(err, UTF_8), true);
    this.outIsTerminal = outIsTerminal;
    this.errIsTerminal = errIsTerminal;
  }

  /** Java cannot ask whether one stream is a terminal, so the start script tells it. */
  public static Streams system() {
    return new Streams(
        System.in,
        new FileOutputStream(FileDescriptor.out),
        System.err,
        Boolean.getBoolean("inlay.terminal.out"),
        Boolean.getBoolean("inlay.terminal.err"));
  }

  public InputStream in() {
    return in;
  }

  /** Standard output, buffered. Writing to a closed pipe throws, and the run then ends quietly. */
  public OutputStream out() {
    return out;
  }

  /** Standard error, for a progress bar. Messages go through {@link #error} and {@link #warn}. */
  public PrintWriter err() {
    return err;
  }

  public boolean outIsTerminal() {
    return outIsTerminal;
  }

  public boolean errIsTerminal() {
    return errIsTerminal;
  }

  /** Writes one line at once, without control characters. A closed pipe does not end the run. */
  public void println(String line) throws IOException {
    send((Text.printable(line) + "\n").getBytes(UTF_8));
  }

  /** Writes {@code inlay: MESSAGE} to standard error, as one line without control characters. */
  public void error(String message) {
    err.print("inlay: " + Text.printable(message.strip().replaceAll("\\r?\\n\\s*", " ")) + "\n");
    err.flush();
  }

  public void warn(String message) {
    error("warning: " + message);
  }

  /** Standard output for picocli's own text. Write failures surface in {@link #flush}. */
  PrintWriter text() {
    return text;
  }

  void flush() throws IOException {
    text.flush();
    send(new byte[0]);
  }

  private void send(byte[] bytes) throws IOException {
    try {
      out.write(bytes);
      out.flush();
    } catch (StandardOutput.ClosedPipeException ignored) {
      // The work goes on without a reader, so that the exit code still tells how it went.
    }
  }
}
