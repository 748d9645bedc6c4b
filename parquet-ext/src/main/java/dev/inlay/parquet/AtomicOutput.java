package dev.inlay.parquet;

import dev.inlay.parquet.internal.write.HadoopStagedFile;
import dev.inlay.parquet.internal.write.LocalStagedFile;
import dev.inlay.parquet.internal.write.StagedFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file that appears whole on {@link #commit}, or not at all. Until then it is a hidden file
 * beside its target, which {@link #close} removes.
 */
public final class AtomicOutput implements OutputFile, Closeable {
  private final StagedFile staged;
  private final String target;
  private @Nullable PositionOutputStream stream;
  private boolean ended;

  private AtomicOutput(StagedFile staged, String target) {
    this.staged = staged;
    this.target = target;
  }

  /**
   * An output on the local file system.
   *
   * @throws FileAlreadyExistsException here or on commit, if the target exists and must not be
   *     replaced
   */
  public static AtomicOutput create(Path target, boolean replace) throws IOException {
    return new AtomicOutput(new LocalStagedFile(target, replace), target.toString());
  }

  /** Like {@link #create(Path, boolean)}, and as atomic as that file system's rename. */
  public static AtomicOutput create(
      org.apache.hadoop.fs.Path target, Configuration configuration, boolean replace)
      throws IOException {
    return new AtomicOutput(HadoopStagedFile.of(target, configuration, replace), target.toString());
  }

  /** Whether a file's name is that of an unfinished output, such as a killed process leaves. */
  public static boolean isTemporary(String fileName) {
    return fileName.startsWith(StagedFile.PREFIX) && fileName.endsWith(StagedFile.SUFFIX);
  }

  @Override
  public synchronized PositionOutputStream create(long blockSizeHint) throws IOException {
    if (ended || stream != null) {
      throw new IOException(target + " is closed or already being written");
    }
    stream = staged.open(blockSizeHint);
    return stream;
  }

  /** The same as {@link #create(long)}: whether to replace was settled when this was made. */
  @Override
  public PositionOutputStream createOrOverwrite(long blockSizeHint) throws IOException {
    return create(blockSizeHint);
  }

  @Override
  public boolean supportsBlockSize() {
    return false;
  }

  @Override
  public long defaultBlockSize() {
    return 0;
  }

  @Override
  public String getPath() {
    return target;
  }

  /** Gives the written file its name. */
  public synchronized void commit() throws IOException {
    if (ended || stream == null) {
      throw new IOException(target + " is closed or was never written");
    }
    stream.close();
    staged.publish();
    ended = true;
  }

  /** Discards the file unless it was committed. Any thread may call this, a shutdown hook too. */
  @Override
  public synchronized void close() throws IOException {
    if (!ended) {
      ended = true;
      staged.discard();
    }
  }
}
