package dev.inlay.parquet.hadoop;

import java.io.IOException;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;

/** An open file that takes records. It ends with {@link #finish} or {@link #abort}. */
interface RecordSink<T> {
  void write(T record) throws IOException;

  /** The bytes written so far, and an estimate of those still in memory. */
  long dataSize() throws IOException;

  /** Writes what is buffered and the footer, and closes the file. */
  void finish() throws IOException;

  /** The footer that {@link #finish} wrote. */
  ParquetMetadata footer() throws IOException;

  /** Closes the file without a footer. Also follows a failed {@link #finish}. */
  void abort() throws IOException;
}
