package dev.inlay.spark.internal.iceberg;

import dev.inlay.parquet.Converter;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.io.FileAppender;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.jspecify.annotations.Nullable;

/**
 * Lets Iceberg's writer make a local draft, and converts that into the table's file. So the
 * standard chunks, their metrics and the meaning of every table property are Iceberg's own.
 */
final class StagedAppender<D> implements FileAppender<D> {
  private enum State {
    OPEN,
    FAILED,
    COMPLETE
  }

  private final FileAppender<D> stock;
  private final Path draft;
  private final StreamedOutput output;
  private final WriteOptions options;
  private State state = State.OPEN;
  private long length;
  private @Nullable List<Long> splitOffsets;

  StagedAppender(FileAppender<D> stock, Path draft, StreamedOutput output, WriteOptions options) {
    this.stock = stock;
    this.draft = draft;
    this.output = output;
    this.options = options;
  }

  @Override
  public void add(D row) {
    stock.add(row);
  }

  @Override
  public Metrics metrics() {
    return stock.metrics();
  }

  /** Until the file is complete, this counts on the embedded chunks to use all that they may. */
  @Override
  public long length() {
    if (state == State.COMPLETE) {
      return length;
    }
    int percent = options.embedsAll() ? 100 : Math.min(options.overhead(), 100);
    return stock.length() * (100 + percent) / 100;
  }

  @Override
  public @Nullable List<Long> splitOffsets() {
    return splitOffsets;
  }

  @Override
  public void close() throws IOException {
    if (state == State.FAILED) {
      throw new IOException(output.getPath() + " was not completed");
    } else if (state == State.OPEN) {
      state = State.FAILED;
      try {
        stock.close();
        // Without rows, Iceberg makes no file.
        if (stock.length() > 0) {
          convert();
        }
      } finally {
        Files.deleteIfExists(draft);
      }
      state = State.COMPLETE;
    }
  }

  private void convert() throws IOException {
    try (InlayFile standard = InlayFile.open(draft)) {
      length = Converter.convert(standard, output, options).outputBytes();
    }
    var written = new StreamedInput(output.file().toInputFile());
    var plain = ParquetReadOptions.builder(new PlainParquetConfiguration()).build();
    try (var footer = ParquetFileReader.open(written, plain)) {
      splitOffsets = footer.getRowGroups().stream().map(BlockMetaData::getStartingPos).toList();
    }
  }
}
