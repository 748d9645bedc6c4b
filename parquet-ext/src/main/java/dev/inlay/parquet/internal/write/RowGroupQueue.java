package dev.inlay.parquet.internal.write;

import dev.inlay.parquet.WriteOptions;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.RowGroup;

/**
 * Hands finished chunks to the file. Where copies are chosen, it first holds row groups back, so
 * that a small file is judged as a whole and a conversion can weigh several against each other.
 */
final class RowGroupQueue implements Closeable {
  /** Past a small file's size, no more row groups than this are judged together. */
  private static final int MOST_ROW_GROUPS = 64;

  /** Bloom filters wait on the heap. */
  private static final long MOST_BLOOM_FILTER_BYTES = 16 << 20;

  /** Told when a row group is in the file. It may add sorting columns. */
  interface Written {
    void accept(RowGroup group) throws IOException;
  }

  private record Held(long rows, int columns, Written written) {}

  private final FileAssembler file;
  private final boolean chooses;
  private final long batchBytes;
  private final Allowance allowance;
  private final CopyChooser chooser;
  private final PageSpool copies = new PageSpool();
  private final List<EncodedColumn> chunks = new ArrayList<>();
  private final List<Held> held = new ArrayList<>();
  private int openColumns;
  private long standardBytes;
  private long forcedBytes;
  private long bloomFilterBytes;

  /**
   * @param batchBytes how many standard bytes to gather before choosing; 0 for each row group
   */
  RowGroupQueue(FileAssembler file, WriteOptions options, WriterPool workers, long batchBytes) {
    this.file = file;
    this.chooses = ColumnPlan.choosesCopies(options);
    this.batchBytes = batchBytes;
    this.allowance = new Allowance(options.overhead());
    this.chooser = new CopyChooser(allowance, workers);
  }

  /** Takes the columns of the open row group in order. */
  void add(EncodedColumn chunk) throws IOException {
    if (!chooses) {
      file.add(chunk);
      return;
    }
    chunks.add(chunk);
    openColumns++;
    standardBytes += Objects.requireNonNull(chunk.standard()).pages().size();
    forcedBytes += chunk.embedded() == null ? 0 : chunk.embedded().pages().size();
    bloomFilterBytes += chunk.bloomFilter() == null ? 0 : chunk.bloomFilter().length;
  }

  /**
   * @param last whether it is known that no row group follows
   */
  void endRowGroup(long rows, boolean last, Written written) throws IOException {
    if (!chooses) {
      written.accept(file.endRowGroup(rows));
      return;
    }
    held.add(new Held(rows, openColumns, written));
    openColumns = 0;
    boolean small = allowance.standardBytes() + standardBytes < CopyChooser.SMALL_FILE_BYTES;
    if (last
        || bloomFilterBytes > MOST_BLOOM_FILTER_BYTES
        || (!small && (standardBytes >= batchBytes || held.size() >= MOST_ROW_GROUPS))) {
      release(last);
    }
  }

  /** Writes what is held. No row group may follow. */
  void finish() throws IOException {
    if (!held.isEmpty()) {
      release(true);
    }
  }

  private void release(boolean last) throws IOException {
    // The last row group may be too small to earn its own entries in the index.
    long reserve = (long) held.get(0).columns() * FileAssembler.ENTRY_BYTES;
    Iterator<EncodedColumn> settled = chooser.choose(chunks, reserve, last, copies).iterator();
    for (Held group : held) {
      for (int i = 0; i < group.columns(); i++) {
        file.add(settled.next());
      }
      group.written().accept(file.endRowGroup(group.rows()));
    }
    chunks.clear();
    held.clear();
    copies.clear();
    standardBytes = 0;
    forcedBytes = 0;
    bloomFilterBytes = 0;
  }

  boolean isEmpty() {
    return held.isEmpty();
  }

  /** About what the held row groups, and the copies of so many more standard bytes, will add. */
  long expectedBytes(long moreBytes) {
    return chooses
        ? standardBytes
            + bloomFilterBytes
            + Math.max(forcedBytes, allowance.expectedFor(standardBytes + moreBytes))
        : 0;
  }

  @Override
  public void close() throws IOException {
    copies.close();
  }
}
