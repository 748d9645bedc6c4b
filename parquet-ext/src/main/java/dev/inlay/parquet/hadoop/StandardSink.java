package dev.inlay.parquet.hadoop;

import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.DelegatingWriteSupport;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.api.WriteSupport.WriteContext;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.jspecify.annotations.Nullable;

/** Writes a standard file, encrypted or not, with the stock writer. */
final class StandardSink<T> implements RecordSink<T> {
  private final ParquetWriter<T> writer;
  private final InitializedSupport<T> support;

  private StandardSink(ParquetWriter<T> writer, InitializedSupport<T> support) {
    this.writer = writer;
    this.support = support;
  }

  @Override
  public void write(T record) throws IOException {
    writer.write(record);
  }

  @Override
  public long dataSize() {
    return writer.getDataSize();
  }

  @Override
  public void finish() throws IOException {
    writer.close();
  }

  @Override
  public ParquetMetadata footer() {
    return writer.getFooter();
  }

  /** The stock writer leaves out the footer only after a write has failed, so one is made to. */
  @Override
  public void abort() throws IOException {
    support.aborted = true;
    try {
      writer.write(null);
    } catch (CancellationException | IOException expected) {
      writer.close();
    }
  }

  /** Collects the stock settings. */
  static final class Builder<T> extends ParquetWriter.Builder<T, Builder<T>> {
    private @Nullable InitializedSupport<T> support;

    /** {@code context} is what {@code initialized} returned from its {@code init}. */
    StandardSink<T> open(WriteSupport<T> initialized, WriteContext context) throws IOException {
      var wrapped = new InitializedSupport<>(initialized, context);
      support = wrapped;
      return new StandardSink<>(build(), wrapped);
    }

    @Override
    protected Builder<T> self() {
      return this;
    }

    @Override
    protected WriteSupport<T> getWriteSupport(Configuration configuration) {
      return Objects.requireNonNull(support);
    }

    @Override
    protected WriteSupport<T> getWriteSupport(ParquetConfiguration configuration) {
      return Objects.requireNonNull(support);
    }
  }

  /** Keeps the stock writer from initializing the write support a second time. */
  private static final class InitializedSupport<T> extends DelegatingWriteSupport<T> {
    private final WriteContext context;
    private boolean aborted;

    InitializedSupport(WriteSupport<T> support, WriteContext context) {
      super(support);
      this.context = context;
    }

    @Override
    public WriteContext init(Configuration configuration) {
      return context;
    }

    @Override
    public WriteContext init(ParquetConfiguration configuration) {
      return context;
    }

    @Override
    public void write(T record) {
      if (aborted) {
        throw new CancellationException();
      }
      super.write(record);
    }
  }
}
