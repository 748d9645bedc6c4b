package dev.inlay.tables.measure;

import dev.inlay.pages.ColumnVector;
import dev.inlay.parquet.AtomicOutput;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.BatchWriter;
import dev.inlay.parquet.Converter;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.tables.Table;
import dev.inlay.tables.TableScan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Copies a sample of a table's rows to a standard file, as {@code convert} would write them. */
final class Sampler {
  private static final int RUNS = 3;
  private static final long MOST_UNCOMPRESSED_BYTES = 96 << 20;
  private static final Set<String> WRITABLE_CODECS =
      Set.of("uncompressed", "snappy", "gzip", "zstd", "lz4_raw");

  private Sampler() {}

  /** Takes all rows if they are few, and otherwise runs from the start, the middle and the end. */
  static void write(InputSizes input, int mostRows, Path target) throws IOException {
    Table table = input.table;
    double share =
        Math.min(1, MOST_UNCOMPRESSED_BYTES / (double) Math.max(1, input.uncompressedBytes));
    long rows = Math.min(mostRows, Math.max(1, (long) (table.rowCount() * share)));
    boolean whole = rows >= table.rowCount();
    if (whole && input.only != null && table.snapshot().isEmpty()) {
      try (InlayFile file = table.openFile(0)) {
        if (file.schema().messageType().equals(input.messageType())) {
          convert(file, Rewrite.STANDARD.options(), target);
          return;
        }
      }
    }
    long runs = whole ? 1 : Math.min(RUNS, rows);
    long runRows = rows / runs;
    // A dual file embeds whole chunks, so the sample has no more row groups than it must.
    long groups = table.rowGroupCount();
    long groupRows =
        groups < runs
            ? (rows + groups - 1) / groups
            : Math.min(runRows, (table.rowCount() + groups - 1) / groups);
    WriteOptions options =
        Rewrite.STANDARD.options().withCodec(codec(input)).withRowGroupRows(groupRows);
    try (AtomicOutput output = AtomicOutput.create(target, false);
        BatchWriter writer = BatchWriter.create(output, input.messageType(), options)) {
      for (int run = 0; run < runs; run++) {
        copy(input, (table.rowCount() - runRows) / (RUNS - 1) * run, runRows, writer);
      }
      writer.finish();
      output.commit();
    }
  }

  static void convert(InlayFile file, WriteOptions options, Path target) throws IOException {
    try (AtomicOutput output = AtomicOutput.create(target, false)) {
      Converter.convert(file, output, options);
      output.commit();
    }
  }

  /** Writes a run of a file's rows without regard to its row groups. */
  static void join(InlayFile file, long first, long rows, WriteOptions options, Path target)
      throws IOException {
    try (AtomicOutput output = AtomicOutput.create(target, true);
        BatchWriter writer = BatchWriter.create(output, file.schema().messageType(), options);
        Scan scan = file.scan().rows(LongStream.range(first, first + rows).toArray()).build()) {
      for (Batch batch; (batch = scan.next()) != null; ) {
        writer.write(vectors(batch));
      }
      writer.finish();
      output.commit();
    }
  }

  private static List<ColumnVector> vectors(Batch batch) {
    return IntStream.range(0, batch.columns().size()).mapToObj(batch::column).toList();
  }

  private static void copy(InputSizes input, long first, long count, BatchWriter writer)
      throws IOException {
    long[] rows = LongStream.range(first, first + count).toArray();
    try (TableScan scan = input.table.scan().columns(input.columns()).rows(rows).build()) {
      for (Batch batch; (batch = scan.next()) != null; ) {
        writer.write(vectors(batch));
      }
    }
  }

  /** Conversion keeps the input's standard chunks, so the sample's are compressed like them. */
  private static CompressionCodecName codec(InputSizes input) {
    return input.codecs.stream()
        .filter(WRITABLE_CODECS::contains)
        .map(name -> CompressionCodecName.valueOf(name.toUpperCase(Locale.ROOT)))
        .findFirst()
        .orElse(CompressionCodecName.ZSTD);
  }
}
