package dev.inlay.parquet.internal.write;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.RecordTooLargeException;
import dev.inlay.pages.chunk.ChunkOptions;
import dev.inlay.parquet.Omission;
import dev.inlay.parquet.internal.dictionary.OrderedDictionary;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Encodes one column of one row group in each form that is asked for, in one pass. */
final class ColumnEncoder implements AutoCloseable {
  private final ColumnPlan plan;
  private final PageSpool spool;
  private final boolean soleCopy;
  private final @Nullable OrderedDictionary dictionary;
  private final @Nullable BloomFilterBuilder bloomFilter;
  private @Nullable StandardChunkWriter standard;
  private @Nullable EmbeddedChunkWriter embedded;
  private final ValueSizes sizes = new ValueSizes();

  /**
   * @param soleCopy whether an embedded chunk has no standard one beside it, so that it must hold
   *     the dictionary, and must become standard if the rows cannot be embedded
   * @param embeddedOptions null for no embedded chunk
   * @param dictionary null unless the column is categorical
   */
  ColumnEncoder(
      ColumnPlan plan,
      PageSpool spool,
      boolean writesStandard,
      boolean soleCopy,
      @Nullable ChunkOptions embeddedOptions,
      @Nullable OrderedDictionary dictionary,
      @Nullable BloomFilterBuilder bloomFilter) {
    this.plan = plan;
    this.spool = spool;
    this.soleCopy = soleCopy;
    this.dictionary = dictionary;
    this.bloomFilter = bloomFilter;
    standard = writesStandard ? new StandardChunkWriter(plan, spool, dictionary) : null;
    embedded =
        embeddedOptions == null ? null : new EmbeddedChunkWriter(plan, embeddedOptions, spool);
  }

  void append(ColumnVector vector) throws IOException {
    EmbeddedChunkWriter attempt = embedded;
    if (attempt != null) {
      try {
        attempt.append(vector);
      } catch (RecordTooLargeException e) {
        embedded = null;
        if (soleCopy) {
          standard = new StandardChunkWriter(plan, spool, dictionary);
          if (sizes.rows() > 0) {
            attempt.moveTo(standard);
          }
        }
      }
    }
    if (standard != null) {
      standard.append(vector);
    } else if (dictionary != null) {
      dictionary.pass(vector);
    }
    if (bloomFilter != null) {
      bloomFilter.add(vector);
    }
    sizes.add(vector);
  }

  long standardBytes() {
    return standard == null ? 0 : standard.bufferedBytes();
  }

  long embeddedBytes() {
    return embedded == null ? 0 : embedded.bufferedBytes();
  }

  EncodedColumn finish() throws IOException {
    PreparedChunk copy = embedded == null ? null : embedded.finish();
    return new EncodedColumn(
        standard == null ? null : standard.finish(),
        bloomFilter == null ? null : bloomFilter.finish(),
        copy != null && soleCopy && dictionary != null
            ? copy.withDictionary(dictionary.entries())
            : copy,
        null,
        copy == null ? obstacle() : null);
  }

  /** Why these rows cannot be embedded, if they cannot. */
  private @Nullable Omission obstacle() {
    if (plan.embedded() == null) {
      return Omission.EXCLUDED;
    }
    if (sizes.rows() == 0) {
      return Omission.NO_ROWS;
    }
    return sizes.isEmbeddable() ? null : Omission.RECORD_TOO_LARGE;
  }

  ValueSizes sizes() {
    return sizes;
  }

  /** The rows of the standard chunk that this has finished. */
  ChunkValues written() {
    return Objects.requireNonNull(standard).written();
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
