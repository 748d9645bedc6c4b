package dev.inlay.tables.internal.rewrite;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.SortColumn;
import dev.inlay.tables.Table;
import dev.inlay.tables.TableScan;
import java.io.IOException;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;

/** All of a table's rows as vectors, in their own order or sorted. */
public final class TableRows {
  private static final int BATCH_ROWS = 4096;
  private static final int BATCH_BYTES = 4 << 20;

  /** About the share of a sort's time that reading and spilling take. */
  private static final double READING_SHARE = 0.4;

  /** Takes one vector for each leaf, valid during the call. */
  public interface Sink {
    void accept(List<ColumnVector> vectors) throws IOException;
  }

  private final Table table;
  private final List<SortColumn> order;
  private final RowBytes rows;
  private final long sortBytes;

  /**
   * @param sortBytes the memory that a sort may fill with rows
   * @throws IllegalArgumentException if the rows cannot be sorted so
   */
  public TableRows(Table table, List<SortColumn> order, long sortBytes) {
    this.table = table;
    this.order = order;
    this.rows = new RowBytes(new SortKeys(order));
    this.sortBytes = sortBytes;
  }

  /** Tells {@code progress} the share that is done. */
  public void sendTo(Sink sink, DoubleConsumer progress) throws IOException {
    if (order.isEmpty()) {
      read(sink, progress);
      return;
    }
    try (var sorter = new RowSorter(sortBytes)) {
      read(
          vectors -> rows.split(vectors, sorter::add),
          share -> progress.accept(share * READING_SHARE));
      var batches =
          new Batches(sink, share -> progress.accept(READING_SHARE + share * (1 - READING_SHARE)));
      sorter.drain(batches);
      batches.flush();
    }
  }

  /** A number that is the same for tables with the same rows, in whatever order. */
  public BigInteger fingerprint(MessageDigest digest) throws IOException {
    BigInteger[] sum = {BigInteger.ZERO};
    read(
        vectors ->
            rows.split(vectors, row -> sum[0] = sum[0].add(new BigInteger(1, digest.digest(row)))),
        share -> {});
    return sum[0];
  }

  private void read(Sink sink, DoubleConsumer progress) throws IOException {
    try (TableScan scan = table.scan().build()) {
      long done = 0;
      for (Batch batch; (batch = scan.next()) != null; ) {
        sink.accept(IntStream.range(0, batch.columns().size()).mapToObj(batch::column).toList());
        done += batch.rowCount();
        progress.accept((double) done / table.rowCount());
      }
    }
  }

  private final class Batches implements RowBytes.Sink {
    private final List<VectorBuilder> leaves =
        table.schema().columns().stream().map(leaf -> new VectorBuilder(leaf.type())).toList();
    private final Sink sink;
    private final DoubleConsumer progress;
    private long bytes;
    private long done;

    Batches(Sink sink, DoubleConsumer progress) {
      this.sink = sink;
      this.progress = progress;
    }

    @Override
    public void accept(byte[] row) throws IOException {
      RowBytes.join(row, leaves);
      bytes += row.length;
      if (++done % BATCH_ROWS == 0 || bytes >= BATCH_BYTES) {
        flush();
      }
    }

    void flush() throws IOException {
      if (bytes > 0) {
        sink.accept(leaves.stream().map(VectorBuilder::view).toList());
        leaves.forEach(VectorBuilder::clear);
        bytes = 0;
        progress.accept((double) done / table.rowCount());
      }
    }
  }
}
