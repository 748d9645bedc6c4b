package dev.inlay.parquet.hadoop;

import dev.inlay.parquet.AtomicOutput;
import dev.inlay.parquet.internal.write.CloseOnceStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.util.HadoopOutputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A writer's file, with its write mode applied. A file that is overwritten may be the one that the
 * records come from, so it is only replaced when the new one is complete.
 */
final class Destination implements OutputFile, Closeable {
  private final OutputFile file;
  private final boolean overwrite;
  private final long rowGroupSize;
  private @Nullable AtomicOutput replacement;
  private @Nullable CloseOnceStream stream;

  Destination(OutputFile file, ParquetFileWriter.Mode mode, long rowGroupSize) {
    this.rowGroupSize = rowGroupSize;
    this.file = file;
    this.overwrite = mode == ParquetFileWriter.Mode.OVERWRITE;
  }

  /** Asks for file-system blocks of the row-group size, as the stock writer does. */
  @Override
  public PositionOutputStream create(long blockSizeHint) throws IOException {
    replacement = overwrite ? replacementIfPresent() : null;
    if (replacement != null) {
      stream = new CloseOnceStream(replacement.create(rowGroupSize));
    } else {
      stream =
          new CloseOnceStream(
              overwrite ? file.createOrOverwrite(rowGroupSize) : file.create(rowGroupSize));
    }
    return stream;
  }

  /** The same as {@link #create}: the write mode decides. */
  @Override
  public PositionOutputStream createOrOverwrite(long blockSizeHint) throws IOException {
    return create(blockSizeHint);
  }

  @Override
  public boolean supportsBlockSize() {
    return file.supportsBlockSize();
  }

  @Override
  public long defaultBlockSize() {
    return file.defaultBlockSize();
  }

  @Override
  public @Nullable String getPath() {
    return file.getPath();
  }

  /** The bytes written, once the stream is closed. */
  long size() {
    return stream == null ? 0 : stream.size();
  }

  /** Follows the footer. */
  void commit() throws IOException {
    if (replacement != null) {
      replacement.commit();
    }
  }

  /** Without {@link #commit}, keeps the file that was to be replaced. */
  @Override
  public void close() throws IOException {
    try (AtomicOutput discarded = replacement) {
      if (stream != null) {
        stream.close();
      }
    }
  }

  @Override
  public String toString() {
    return file.toString();
  }

  /** Null if there is nothing to keep, or no way to rename files of this kind. */
  private @Nullable AtomicOutput replacementIfPresent() throws IOException {
    if (file instanceof HadoopOutputFile hadoop) {
      var path = new Path(hadoop.getPath());
      FileSystem fileSystem = path.getFileSystem(hadoop.getConfiguration());
      return fileSystem.exists(path) && fileSystem.getFileStatus(path).getLen() > 0
          ? AtomicOutput.create(path, hadoop.getConfiguration(), true)
          : null;
    }
    if (file.getClass() == LocalOutputFile.class) {
      var path = java.nio.file.Path.of(file.getPath());
      return Files.isRegularFile(path) && Files.size(path) > 0
          ? AtomicOutput.create(path.toRealPath(), true)
          : null;
    }
    return null;
  }
}
