package dev.inlay.parquet.hadoop;

import dev.inlay.pages.Goal;
import dev.inlay.pages.encoding.Encodings;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.parquet.internal.format.ParquetJava;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.crypto.FileEncryptionProperties;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.api.WriteSupport.WriteContext;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of {@link ParquetWriter}. It writes the dual layout unless told otherwise, and a
 * standard file whenever encryption is on. Not thread-safe.
 *
 * <p>Once {@link #write} has thrown, or after {@link #abort}, the file never gets a footer.
 */
public final class InlayParquetWriter<T> extends ParquetWriter<T> {
  private final Destination destination;
  private final RecordSink<T> sink;
  private @Nullable Throwable failure;
  private boolean closed;
  private boolean finished;
  private @Nullable ParquetMetadata footer;

  @SuppressWarnings("deprecation") // The stock class has no other constructors to offer.
  private InlayParquetWriter(Destination destination, RecordSink<T> sink) throws IOException {
    super(NowherePath.PATH, NowherePath.CONFIGURATION, new UnusedSupport<>());
    this.destination = destination;
    this.sink = sink;
  }

  public static <T> SupportBuilder<T> builder(WriteSupport<T> support, Path path) {
    ParquetJava.require();
    return new SupportBuilder<>(support, path);
  }

  public static <T> SupportBuilder<T> builder(WriteSupport<T> support, OutputFile file) {
    ParquetJava.require();
    return new SupportBuilder<>(support, file);
  }

  @Override
  public void write(T record) throws IOException {
    if (failure != null) {
      throw new IOException("cannot go on writing after an error", failure);
    }
    if (closed) {
      throw new IOException("the writer is closed");
    }
    try {
      sink.write(record);
    } catch (IOException | RuntimeException | Error e) {
      failure = e;
      throw e;
    }
  }

  /**
   * An estimate of the file's size if it were closed now, both copies of a dual file counted. After
   * {@link #close}, its size.
   */
  @Override
  public long getDataSize() {
    try {
      return closed ? destination.size() : sink.dataSize();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * The standard footer of the finished file.
   *
   * @throws IllegalStateException until {@link #close} has written one
   */
  @Override
  public ParquetMetadata getFooter() {
    if (!finished) {
      throw new IllegalStateException("the file has no footer: it is still open, or was aborted");
    }
    try {
      if (footer == null) {
        footer = sink.footer();
      }
      return footer;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Finishes the file; or aborts it, if a write has failed. */
  @Override
  public void close() throws IOException {
    if (closed || failure != null) {
      abort();
      return;
    }
    try (Closeable unlessFinished = this::abort) {
      sink.finish();
      destination.commit();
      finished = true;
      closed = true;
    }
  }

  /**
   * Closes the file without a footer, so that no reader takes it for complete. A file that it was
   * to overwrite stays as it was. Does nothing once the writer is closed.
   */
  public void abort() throws IOException {
    if (!closed) {
      closed = true;
      try (destination) {
        sink.abort();
      }
    }
  }

  /**
   * The stock builder's settings, and Inlay's. What is set here wins over the {@code inlay.*} keys
   * of the configuration. A subclass of {@code ParquetWriter.Builder} can extend this instead.
   */
  public abstract static class Builder<T, SELF extends Builder<T, SELF>>
      extends StockWriterBuilder<T, SELF> {
    private final List<UnaryOperator<WriteOptions>> changes = new ArrayList<>();

    protected Builder() {
      super(null, null);
    }

    protected Builder(Path path) {
      super(Objects.requireNonNull(path, "path"), null);
    }

    protected Builder(OutputFile file) {
      super(null, Objects.requireNonNull(file, "file"));
    }

    public SELF withLayout(Layout layout) {
      return change(options -> options.withLayout(layout));
    }

    /** See {@link WriteOptions#withOptimize(Goal)}. */
    public SELF withOptimize(Goal goal) {
      return change(options -> options.withOptimize(goal));
    }

    /** See {@link WriteOptions#withOverhead(int)}. */
    public SELF withOverhead(int percent) {
      return change(options -> options.withOverhead(percent));
    }

    /** Gives every chunk of a dual file an embedded copy, whatever it costs or saves. */
    public SELF withEmbedAll() {
      return change(WriteOptions::withEmbedAll);
    }

    /** Forces an encoding on a column; {@code standard} gives it no embedded chunk. */
    public SELF withEncoding(String column, String encoding) {
      return change(options -> options.withEncoding(column, encoding));
    }

    /** The encodings to choose from, in place of the installed ones. */
    public SELF withEncodings(Encodings encodings) {
      return change(options -> options.withEncodings(encodings));
    }

    /** How many columns are encoded at once. The default is 1: the caller's thread does all. */
    public SELF withThreads(int threads) {
      return change(options -> options.withThreads(threads));
    }

    /**
     * Creates the file.
     *
     * @throws IllegalArgumentException for an unknown column or encoding, or for the compact layout
     *     with encryption; no file is created
     */
    @Override
    public InlayParquetWriter<T> build() throws IOException {
      WriteSupport<T> support = getWriteSupport(configuration());
      return build(support, support.init(configuration()));
    }

    final InlayParquetWriter<T> build(WriteSupport<T> support, WriteContext context)
        throws IOException {
      WriteOptions options = InlayConfiguration.writeOptions(configuration());
      for (UnaryOperator<WriteOptions> change : changes) {
        options = change.apply(options);
      }
      Destination destination = destination();
      try {
        FileEncryptionProperties keys = encryption(destination, context);
        if (keys != null && options.layout() == Layout.COMPACT) {
          throw new IllegalArgumentException(
              "the compact layout cannot be encrypted: leave the layout unset to get a standard"
                  + " encrypted file, or turn encryption off");
        }
        return new InlayParquetWriter<>(
            destination,
            keys != null || options.layout() == Layout.STANDARD
                ? openStandard(destination, support, context, keys)
                : openEmbedding(destination, support, context, options));
      } catch (IOException | RuntimeException | Error e) {
        try (destination) {
          throw e;
        }
      }
    }

    private SELF change(UnaryOperator<WriteOptions> change) {
      changes.add(change);
      return self();
    }
  }

  /** A builder for any {@link WriteSupport}. */
  public static final class SupportBuilder<T> extends Builder<T, SupportBuilder<T>> {
    private final WriteSupport<T> support;

    private SupportBuilder(WriteSupport<T> support, Path path) {
      super(path);
      this.support = Objects.requireNonNull(support, "writeSupport");
    }

    private SupportBuilder(WriteSupport<T> support, OutputFile file) {
      super(file);
      this.support = Objects.requireNonNull(support, "writeSupport");
    }

    @Override
    protected SupportBuilder<T> self() {
      return this;
    }

    @Override
    protected WriteSupport<T> getWriteSupport(Configuration configuration) {
      return support;
    }

    @Override
    protected WriteSupport<T> getWriteSupport(ParquetConfiguration configuration) {
      return support;
    }
  }

  /** For the superclass, which is never given a record. */
  private static final class UnusedSupport<T> extends WriteSupport<T> {
    private static final MessageType SCHEMA =
        Types.buildMessage().required(PrimitiveTypeName.BOOLEAN).named("unused").named("unused");

    @Override
    public WriteContext init(Configuration configuration) {
      return new WriteContext(SCHEMA, Map.of());
    }

    @Override
    public void prepareForWrite(RecordConsumer consumer) {}

    @Override
    public void write(T record) {}
  }
}
