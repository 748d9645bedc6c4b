package dev.inlay.parquet.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.BatchWriter;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.ScanBuilder;
import dev.inlay.parquet.ScanStats;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.parquet.testing.MemoryFile;
import dev.inlay.parquet.testing.Table;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.LongStream;

/** Writes tables, runs scans to their end, and compares what came out. */
final class Scans {
  private Scans() {}

  /** All that a scan returned, in file order. */
  record Result(List<Column> columns, long[] rows, List<ColumnVector> vectors, ScanStats stats) {
    /** Requires exactly these rows of the table, each with its own values. */
    Result assertRowsOf(Table table, long... expected) {
      assertThat(Arrays.mismatch(rows, expected))
          .as("where %d rows first differ from the %d expected", rows.length, expected.length)
          .isEqualTo(-1);
      assertThat(stats.rows()).isEqualTo(expected.length);
      int[] picks = Arrays.stream(expected).mapToInt(Math::toIntExact).toArray();
      for (int i = 0; i < columns.size(); i++) {
        var wanted = new VectorBuilder(columns.get(i).type());
        wanted.addRows(table.columns().get(columns.get(i).index()), picks, picks.length);
        assertThat(vectors.get(i).sameAs(wanted.view())).as("column %s", columns.get(i)).isTrue();
      }
      return this;
    }

    Result assertAllOf(Table table) {
      return assertRowsOf(table, range(0, table.rowCount()));
    }

    /** Requires that embedded pages, and they alone, were read exactly if the layout has them. */
    Result assertReadAs(Layout layout) {
      assertThat(stats.fallbacks()).isZero();
      assertThat(layout == Layout.STANDARD ? stats.sandboxPages() : stats.standardPages()).isZero();
      if (rows.length > 0 && !columns.isEmpty()) {
        assertThat(stats.sandboxPages() + stats.standardPages()).isPositive();
      }
      return this;
    }
  }

  private record Piece(long[] rows, List<ColumnVector> vectors) {}

  static Result run(ScanBuilder builder) throws IOException {
    return run(builder, 1);
  }

  static Result run(ScanBuilder builder, int threads) throws IOException {
    try (Scan scan = builder.build()) {
      return finish(scan, threads);
    }
  }

  static Result finish(Scan scan, int threads) throws IOException {
    List<Piece> pieces = new ArrayList<>();
    if (threads == 1) {
      for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
        pieces.add(copy(batch));
      }
    } else {
      var sorted = new ConcurrentSkipListMap<Long, Piece>();
      scan.forEach(
          threads, batch -> assertThat(sorted.put(batch.rowNumber(0), copy(batch))).isNull());
      pieces.addAll(sorted.values());
    }
    List<ColumnVector> vectors = new ArrayList<>();
    for (Column column : scan.columns()) {
      var all = new VectorBuilder(column.type());
      pieces.forEach(piece -> all.addAll(piece.vectors().get(vectors.size())));
      vectors.add(all.view());
    }
    long[] rows = pieces.stream().flatMapToLong(piece -> Arrays.stream(piece.rows())).toArray();
    return new Result(scan.columns(), rows, vectors, scan.stats());
  }

  private static Piece copy(Batch batch) {
    long[] rows = new long[batch.rowCount()];
    Arrays.setAll(rows, batch::rowNumber);
    List<ColumnVector> vectors = new ArrayList<>();
    for (int i = 0; i < batch.columns().size(); i++) {
      ColumnVector vector = batch.column(i);
      if (vector.rowCount() != rows.length || rows.length == 0) {
        throw new AssertionError("a batch of " + rows.length + " rows has a " + vector);
      }
      ColumnVector dictionary = batch.dictionary(i);
      vectors.add(
          dictionary == null ? vector.copy() : lookUp(batch.columns().get(i), vector, dictionary));
    }
    return new Piece(rows, vectors);
  }

  private static ColumnVector lookUp(Column column, ColumnVector codes, ColumnVector dictionary) {
    var values = new VectorBuilder(column.type());
    for (int slot = 0; slot < codes.size(); slot++) {
      if (codes.isNull(slot)) {
        values.addNull(codes.repetitionLevel(slot), codes.definitionLevel(slot));
      } else {
        byte[] value = dictionary.getBytes(codes.getInt(slot));
        values.addBytes(codes.repetitionLevel(slot), value, 0, value.length);
      }
    }
    return values.view();
  }

  static WriteOptions options(Layout layout, int rowGroupRows, int pageRows) {
    return WriteOptions.DEFAULT
        .withEmbedAll()
        .withLayout(layout)
        .withRowGroupRows(rowGroupRows)
        .withPageRows(pageRows)
        .withThreads(1);
  }

  static MemoryFile write(Table table, WriteOptions options) throws IOException {
    var file = new MemoryFile();
    try (BatchWriter writer = BatchWriter.create(file, table.schema(), options)) {
      writer.write(table.columns());
      writer.finish();
    }
    return file;
  }

  /**
   * Rows with an ascending {@code id}, a random even {@code key}, one of three {@code colour}s, and
   * a {@code note} that does not compress, so that chunks lie outside the tail that opening reads.
   */
  static Table events(int rows) {
    var random = new Random(rows);
    List<String> colours = List.of("amber", "green", "red");
    return Table.of(
        "required int64 id; required int64 key; optional binary colour (STRING); required binary note;",
        columns -> {
          byte[] note = new byte[24];
          for (int row = 0; row < rows; row++) {
            columns.get(0).addLong(0, row);
            columns.get(1).addLong(0, 2L * random.nextInt(1 << 30));
            columns.get(2).addBytes(0, ByteBuffer.wrap(text(colours.get(random.nextInt(3)))));
            random.nextBytes(note);
            columns.get(3).addBytes(0, note, 0, note.length);
          }
        });
  }

  static Column column(InlayFile file, String name) {
    return file.schema().resolve(name).get(0);
  }

  static long[] range(long start, long end) {
    return LongStream.range(start, end).toArray();
  }

  static byte[] text(String value) {
    return value.getBytes(StandardCharsets.UTF_8);
  }

  static byte[] int64(long value) {
    return ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(value).array();
  }
}
