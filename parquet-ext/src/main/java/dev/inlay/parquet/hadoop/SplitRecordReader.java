package dev.inlay.parquet.hadoop;

import dev.inlay.parquet.internal.record.FileRecords;
import dev.inlay.parquet.internal.record.ReaderCodecs;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.HadoopParquetConfiguration;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.hadoop.ParquetInputSplit;
import org.apache.parquet.hadoop.api.DelegatingReadSupport;
import org.apache.parquet.hadoop.api.ReadSupport;
import org.apache.parquet.hadoop.util.ConfigurationUtil;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Reads the row groups that the stock reader would assign to one split. */
final class SplitRecordReader<T> extends RecordReader<Void, T> {
  private final ReadSupport<T> support;
  private @Nullable TaskAttemptContext task;
  private @Nullable FileRecords<T> records;
  private @Nullable T current;

  SplitRecordReader(ReadSupport<T> support) {
    this.support = new HadoopReadSupport<>(support);
  }

  @Override
  @SuppressWarnings("deprecation") // parquet.task.side.metadata=false still makes these splits.
  public void initialize(InputSplit split, TaskAttemptContext context) throws IOException {
    if (!(split instanceof FileSplit part)) {
      throw new IllegalArgumentException("expected a FileSplit, found " + split);
    }
    Configuration configuration = context.getConfiguration();
    ParquetReadOptions.Builder options = HadoopReadOptions.builder(configuration, part.getPath());
    options.withCodecFactory(new ReaderCodecs(new HadoopParquetConfiguration(configuration)));
    if (part instanceof ParquetInputSplit planned && planned.getRowGroupOffsets() != null) {
      options.withOffsets(planned.getRowGroupOffsets());
    } else {
      options.withRange(part.getStart(), part.getStart() + part.getLength());
    }
    FileStatus status = part.getPath().getFileSystem(configuration).getFileStatus(part.getPath());
    if (part instanceof ListedSplit listed) {
      listed.file().requireSameAs(status);
    }
    task = context;
    records =
        FileRecords.open(
            HadoopInputFile.fromStatus(status, configuration),
            support,
            options.build(),
            InlayConfiguration.readOptions(configuration));
  }

  @Override
  public boolean nextKeyValue() throws IOException {
    current = Objects.requireNonNull(records, "the reader is not open").read();
    return current != null;
  }

  @Override
  public @Nullable Void getCurrentKey() {
    return null;
  }

  @Override
  public @Nullable T getCurrentValue() {
    return current;
  }

  @Override
  public float getProgress() {
    return records == null ? 0 : records.progress();
  }

  @Override
  public void close() throws IOException {
    try (FileRecords<T> closing = records) {
      records = null;
      if (closing != null) {
        RecordCounters counters = closing.counters();
        count(InlayInputFormat.Counter.SANDBOX_PAGES, counters.sandboxPages());
        count(InlayInputFormat.Counter.FALLBACKS, counters.fallbacks());
        count(InlayInputFormat.Counter.STANDARD_PAGES, counters.standardPages());
        count(InlayInputFormat.Counter.STOCK_ROWS, counters.stockRows());
      }
    }
  }

  private void count(InlayInputFormat.Counter name, long amount) {
    // A context made outside MapReduce has no counters.
    Counter counter = task == null ? null : task.getCounter(name);
    if (counter != null) {
      counter.increment(amount);
    }
  }

  /** The stock format calls the overload that takes Hadoop's configuration; the reader does not. */
  private static final class HadoopReadSupport<T> extends DelegatingReadSupport<T> {
    HadoopReadSupport(ReadSupport<T> support) {
      super(support);
    }

    @Override
    public RecordMaterializer<T> prepareForRead(
        ParquetConfiguration configuration,
        Map<String, String> metadata,
        MessageType fileSchema,
        ReadContext context) {
      return prepareForRead(
          ConfigurationUtil.createHadoopConfiguration(configuration),
          metadata,
          fileSchema,
          context);
    }
  }
}
