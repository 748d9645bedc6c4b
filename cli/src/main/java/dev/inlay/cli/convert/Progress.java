package dev.inlay.cli.convert;

import dev.inlay.cli.Streams;
import dev.inlay.cli.Text;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleConsumer;

/**
 * A bar with rate and time left on standard error. If that is no terminal, it is a line each
 * minute. Thread-safe.
 */
final class Progress {
  private static final int BAR_WIDTH = 24;
  private static final long REDRAW_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
  private static final long LOG_NANOS = TimeUnit.MINUTES.toNanos(1);
  private static final String ERASE_LINE = "\r\u001b[K";

  private final Streams streams;
  private final long start = System.nanoTime();
  private long doneBytes;
  private long drawnAt = start;
  private boolean visible;

  Progress(Streams streams) {
    this.streams = streams;
  }

  /** For a single input. The result takes the share of it which is done. */
  DoubleConsumer of(long bytes) {
    return share -> advanceTo((long) (Math.min(share, 1) * bytes), bytes);
  }

  private synchronized void advanceTo(long bytes, long totalBytes) {
    advance(Math.max(0, bytes - doneBytes), totalBytes);
  }

  double elapsedSeconds() {
    return (System.nanoTime() - start) / 1e9;
  }

  synchronized void advance(long bytes, long totalBytes) {
    doneBytes += bytes;
    long now = System.nanoTime();
    if (streams.errIsTerminal() && doneBytes > 0 && (!visible || now - drawnAt > REDRAW_NANOS)) {
      streams
          .err()
          .append(ERASE_LINE)
          .append(line(doneBytes, totalBytes, elapsedSeconds()))
          .flush();
      drawnAt = now;
      visible = true;
    } else if (!streams.errIsTerminal() && doneBytes > 0 && now - drawnAt > LOG_NANOS) {
      streams.error(line(doneBytes, totalBytes, elapsedSeconds()));
      drawnAt = now;
    }
  }

  /** Clears the bar until the next advance, to make room for a message. */
  synchronized void erase() {
    if (visible) {
      streams.err().append(ERASE_LINE).flush();
      visible = false;
    }
  }

  static String line(long done, long total, double seconds) {
    double share = Math.min(1, (double) done / total);
    int filled = (int) (share * BAR_WIDTH);
    long left = Math.round(seconds / share - seconds);
    return String.format(
        Locale.ROOT,
        "[%s%s] %3d%% of %s, %s/s, %d:%02d:%02d left",
        "#".repeat(filled),
        ".".repeat(BAR_WIDTH - filled),
        (int) (share * 100),
        Text.size(total),
        Text.size((long) (done / seconds)),
        left / 3600,
        left / 60 % 60,
        left % 60);
  }
}
