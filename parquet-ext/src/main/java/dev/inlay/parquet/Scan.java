package dev.inlay.parquet;

import dev.inlay.parquet.internal.filter.PredicateTranslator;
import dev.inlay.parquet.internal.scan.RunningScan;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a file. One thread drives it; any thread may call {@link #tighten} and {@link
 * #stats}. After a failure every further read fails too, so that no row goes missing unnoticed.
 */
public final class Scan implements Closeable {
  private final Schema schema;
  private final RunningScan running;

  Scan(Schema schema, RunningScan running) {
    this.schema = schema;
    this.running = running;
  }

  /** The columns of every batch. */
  public List<Column> columns() {
    return running.columns();
  }

  /** The next rows in file order, or null after the last. */
  public @Nullable Batch next() throws IOException {
    return running.next();
  }

  /**
   * Hands all remaining batches to the consumer, in any order, on up to this many threads, of which
   * the caller's is one. It uses fewer if the heap could not hold their buffers.
   */
  public void forEach(int threads, BatchConsumer consumer) throws IOException {
    if (threads < 1) {
      throw new IllegalArgumentException("a scan needs at least one thread, not " + threads);
    }
    running.forEach(threads, consumer);
  }

  /** Adds a condition that the rows of all batches not yet begun must meet, and prunes by it. */
  public void tighten(RowFilter filter) {
    running.tighten(filter);
  }

  public void tighten(FilterPredicate predicate) {
    tighten(PredicateTranslator.translate(predicate, schema));
  }

  /** The counts so far. Still works once the scan is closed. */
  public ScanStats stats() {
    return running.stats();
  }

  /** Frees the scan's buffers and decoders, and leaves the file open. */
  @Override
  public void close() {
    running.close();
  }
}
