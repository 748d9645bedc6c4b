package dev.inlay.parquet.internal.record;

import dev.inlay.pages.InlayException;
import dev.inlay.pages.Place;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.hadoop.RecordCounters;
import dev.inlay.parquet.internal.io.FileNames;
import dev.inlay.parquet.internal.io.HeapClaim;
import java.io.Closeable;
import java.io.IOException;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.hadoop.UnmaterializableRecordCounter;
import org.apache.parquet.hadoop.api.ReadSupport;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.parquet.io.api.RecordMaterializer.RecordMaterializationException;
import org.jspecify.annotations.Nullable;

/** The records of one file of any layout, for the record reader and the input format. */
public final class FileRecords<T> implements Closeable {
  private final InputFile file;
  private final RecordSource<T> source;
  private final UnmaterializableRecordCounter badRecords;
  private long rowsSeen;
  private boolean finished;

  /** A failure can leave the columns at different rows, so nothing is read after one. */
  private @Nullable Throwable failure;

  private FileRecords(InputFile file, RecordSource<T> source, ParquetReadOptions stockOptions) {
    this.file = file;
    this.source = source;
    this.badRecords = new UnmaterializableRecordCounter(stockOptions, source.rowCount());
  }

  public static <T> FileRecords<T> open(
      InputFile file, ReadSupport<T> support, ParquetReadOptions stockOptions, ReadOptions options)
      throws IOException {
    return new FileRecords<>(
        file, RecordSources.open(file, support, stockOptions, options), stockOptions);
  }

  /** The next record, or null after the last. */
  public @Nullable T read() throws IOException {
    if (failure != null) {
      throw new IOException(
          "cannot go on reading " + FileNames.of(file) + " after an error", failure);
    }
    try {
      while (!finished && source.next()) {
        rowsSeen++;
        T record = materialize();
        if (record != null) {
          return record;
        }
      }
      finished = true;
      return null;
    } catch (OutOfMemoryError e) {
      failure = e;
      source.close();
      throw HeapClaim.exhausted(new Place(FileNames.of(file)), e);
    } catch (IOException | Error e) {
      failure = e;
      throw e;
    } catch (RuntimeException e) {
      failure = e;
      throw new ParquetDecodingException(
          "cannot read record %d of %s: %s".formatted(rowsSeen, FileNames.of(file), reason(e)), e);
    }
  }

  /** The number in its file of the row that was read last, or -1. */
  public long rowIndex() {
    return source.rowIndex();
  }

  /** How many row groups were read before the current one, or -1. */
  public int rowGroupIndex() {
    return source.rowGroupIndex();
  }

  public float progress() {
    return finished ? 1 : (float) rowsSeen / Math.max(1, source.rowCount());
  }

  public RecordCounters counters() {
    return source.counters();
  }

  @Override
  public void close() throws IOException {
    source.close();
  }

  /** parquet-java's message for a page that does not expand leaves out why. */
  private static @Nullable String reason(RuntimeException error) {
    return error.getCause() instanceof InlayException cause
        ? cause.getMessage()
        : error.getMessage();
  }

  private @Nullable T materialize() throws IOException {
    try {
      return source.materialize();
    } catch (RecordMaterializationException e) {
      badRecords.incErrors(e);
      return null;
    }
  }
}
