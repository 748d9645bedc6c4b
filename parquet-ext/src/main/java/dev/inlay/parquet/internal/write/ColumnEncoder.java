package dev.inlay.parquet.internal.write;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.RecordTooLargeException;
import dev.inlay.pages.chunk.ChunkOptions;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Encodes one column of one row group in each form that is asked for, in one pass. */
final class ColumnEncoder implements AutoCloseable {
  private final ColumnPlan plan;
  private final boolean soleCopy;
  private final @Nullable BloomFilterBuilder bloomFilter;
  private @Nullable StandardChunkWriter standard;
  private @Nullable EmbeddedChunkWriter embedded;
  private long rows;

  /**
   * @param embeddedOptions null for no embedded chunk
   * @param soleCopy whether a standard chunk must take over if the rows cannot be embedded
   */
  ColumnEncoder(
      ColumnPlan plan,
      boolean writesStandard,
      @Nullable ChunkOptions embeddedOptions,
      boolean soleCopy,
      @Nullable BloomFilterBuilder bloomFilter) {
    this.plan = plan;
    this.soleCopy = soleCopy;
    this.bloomFilter = bloomFilter;
    standard = writesStandard ? new StandardChunkWriter(plan) : null;
    embedded = embeddedOptions == null ? null : new EmbeddedChunkWriter(plan, embeddedOptions);
  }

  void append(ColumnVector vector) throws IOException {
    EmbeddedChunkWriter attempt = embedded;
    if (attempt != null) {
      try {
        attempt.append(vector);
      } catch (RecordTooLargeException e) {
        embedded = null;
        if (soleCopy) {
          standard = new StandardChunkWriter(plan);
          if (rows > 0) {
            attempt.moveTo(standard);
          }
        }
      }
    }
    if (standard != null) {
      standard.append(vector);
    }
    if (bloomFilter != null) {
      bloomFilter.add(vector);
    }
    rows += vector.rowCount();
  }

  long standardBytes() {
    return standard == null ? 0 : standard.bufferedBytes();
  }

  long embeddedBytes() {
    return embedded == null ? 0 : embedded.bufferedBytes();
  }

  EncodedColumn finish() throws IOException {
    return new EncodedColumn(
        standard == null ? null : standard.finish(),
        embedded == null ? null : embedded.finish(),
        bloomFilter == null ? null : bloomFilter.finish());
  }

  @Override
  public void close() {
    if (standard != null) {
      standard.close();
    }
    standard = null;
    embedded = null;
  }
}
