package dev.inlay.tables.convert;

import dev.inlay.tables.internal.Workers;
import java.io.IOException;
import java.io.InterruptedIOException;

/** Converts as many files at once as a converter's threads and the heap allow. */
public final class ConverterPool {
  /** Does one of the numbered conversions, with its share of the threads. */
  public interface Job {
    void run(int index, FileConverter share);
  }

  private ConverterPool() {}

  public static void run(FileConverter converter, int count, Job job) throws IOException {
    int threads = converter.writing().threads();
    long fitInHeap = Runtime.getRuntime().maxMemory() / FileConverter.HEAP_PER_FILE;
    int atOnce = (int) Math.max(1, Math.min(Math.min(threads, count), fitInHeap));
    FileConverter share = converter.withThreads(threads / atOnce);
    Workers.run(
        atOnce,
        count,
        index -> {
          job.run(index, share);
          if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("interrupted");
          }
        });
  }
}
