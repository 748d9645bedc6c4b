package dev.inlay.parquet.hadoop;

import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.pages.sandbox.DecoderPolicy;
import dev.inlay.pages.sandbox.SandboxLimits;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.internal.format.ParquetJava;
import dev.inlay.parquet.internal.record.FileRecords;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.api.ReadSupport;
import org.apache.parquet.io.InputFile;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of {@link ParquetReader}. It reads dual and compact files through their decoders,
 * and standard files with parquet-java's results. Not thread-safe.
 */
public final class InlayParquetReader<T> extends ParquetReader<T> {
  private final ReadSupport<T> support;
  private final Queue<InputFile> files;
  private final Function<InputFile, ParquetReadOptions> stockOptions;
  private final ReadOptions options;
  private @Nullable FileRecords<T> current;
  private RecordCounters finished = RecordCounters.NONE;
  private boolean closed;

  @SuppressWarnings("deprecation") // The stock class has no other constructors to offer.
  private InlayParquetReader(
      ReadSupport<T> support,
      List<InputFile> files,
      Function<InputFile, ParquetReadOptions> stockOptions,
      ReadOptions options)
      throws IOException {
    super(NowherePath.CONFIGURATION, NowherePath.PATH, support);
    this.support = support;
    this.files = new ArrayDeque<>(files);
    this.stockOptions = stockOptions;
    this.options = options;
  }

  /** {@code path} is a file, or a folder whose files are read one after another. */
  public static <T> Builder<T> builder(ReadSupport<T> support, Path path) {
    ParquetJava.require();
    return new Builder<T>(path).withSupport(support);
  }

  public static <T> Builder<T> builder(ReadSupport<T> support, InputFile file) {
    ParquetJava.require();
    return new Builder<T>(file).withSupport(support);
  }

  /**
   * The next record, or null after the last.
   *
   * @throws dev.inlay.pages.InlayException if a file is damaged, or its decoder fails or is refused
   *     and no standard copy may stand in
   */
  @Override
  public @Nullable T read() throws IOException {
    if (closed) {
      throw new IOException("the reader is closed");
    }
    while (true) {
      T record = current == null ? null : current.read();
      if (record != null) {
        return record;
      }
      closeFile();
      if (files.isEmpty()) {
        return null;
      }
      // A file that cannot be opened stays next, so that no later call skips its rows.
      InputFile file = files.element();
      current = FileRecords.open(file, support, stockOptions.apply(file), options);
      files.remove();
    }
  }

  @Override
  public int getCurrentRowGroupIndex() {
    return current == null ? -1 : current.rowGroupIndex();
  }

  @Override
  public long getCurrentRowIndex() {
    return current == null ? -1 : current.rowIndex();
  }

  /** The totals over all files so far. They stay available after {@link #close}. */
  public RecordCounters getCounters() {
    return current == null ? finished : finished.plus(current.counters());
  }

  @Override
  public void close() throws IOException {
    closed = true;
    closeFile();
  }

  private void closeFile() throws IOException {
    FileRecords<T> file = current;
    if (file != null) {
      finished = getCounters();
      current = null;
      file.close();
    }
  }

  /**
   * The stock builder's settings, and Inlay's. What is set here wins over the {@code inlay.*} keys
   * of the configuration. A subclass supplies its object model through {@link #getReadSupport}.
   */
  public static class Builder<T> extends StockReaderBuilder<T, Builder<T>> {
    private final List<UnaryOperator<ReadOptions>> changes = new ArrayList<>();
    private @Nullable ReadSupport<T> support;

    protected Builder() {
      super(null, null, null);
    }

    protected Builder(Path path) {
      super(Objects.requireNonNull(path, "path"), null, null);
    }

    protected Builder(InputFile file) {
      super(null, Objects.requireNonNull(file, "file"), null);
    }

    protected Builder(InputFile file, ParquetConfiguration configuration) {
      super(null, Objects.requireNonNull(file, "file"), configuration);
    }

    /** Which decoders may run. The default is any. */
    public Builder<T> withDecoderPolicy(DecoderPolicy policy) {
      return change(options -> options.withPolicy(policy));
    }

    public Builder<T> withSandboxLimits(SandboxLimits limits) {
      return change(options -> options.withLimits(limits));
    }

    /** Makes a failed or refused decoder an error even where a standard copy could stand in. */
    public Builder<T> withStrict(boolean strict) {
      return change(options -> options.withStrict(strict));
    }

    /** Supplies a decoder that a file has lost to another tool's rewrite. */
    public Builder<T> withDecoder(DecoderModule decoder) {
      return change(options -> options.withDecoder(decoder));
    }

    @Override
    protected ReadSupport<T> getReadSupport() {
      if (support == null) {
        throw new IllegalStateException("a subclass of this builder must override getReadSupport");
      }
      return support;
    }

    @Override
    public InlayParquetReader<T> build() throws IOException {
      ReadSupport<T> readSupport = getReadSupport();
      ReadOptions options = InlayConfiguration.readOptions(this::setting);
      for (UnaryOperator<ReadOptions> change : changes) {
        options = change.apply(options);
      }
      return new InlayParquetReader<>(readSupport, files(), stockOptions(), options);
    }

    @Override
    final Builder<T> self() {
      return this;
    }

    private Builder<T> withSupport(ReadSupport<T> readSupport) {
      support = Objects.requireNonNull(readSupport, "readSupport");
      return this;
    }

    private Builder<T> change(UnaryOperator<ReadOptions> change) {
      changes.add(change);
      return this;
    }
  }
}
