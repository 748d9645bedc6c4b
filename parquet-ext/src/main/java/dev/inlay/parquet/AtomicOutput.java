package dev.inlay.parquet;

import dev.inlay.parquet.internal.write.FileAccess;
import dev.inlay.parquet.internal.write.HadoopStagedFile;
import dev.inlay.parquet.internal.write.LocalStagedFile;
import dev.inlay.parquet.internal.write.StagedFile;
import dev.inlay.parquet.internal.write.StagingLock;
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
 * beside its target, which {@link #close} removes. It takes the permissions of a file that it
 * replaces, and its owner and group where this user may set them.
 */
public final class AtomicOutput implements OutputFile, Closeable {
  private final StagedFile staged;
  private final String target;
  private @Nullable PositionOutputStream stream;
  private @Nullable FileAccess input;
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

  /**
   * Whether a file that exists can be replaced in one step, as on HDFS and local disks. Elsewhere
   * it steps aside first.
   */
  public static boolean replacesAtomically(
      org.apache.hadoop.fs.Path file, Configuration configuration) throws IOException {
    return HadoopStagedFile.replacesAtomically(file, configuration);
  }

  /** Whether a file's name is that of an unfinished output, such as a killed process leaves. */
  public static boolean isTemporary(String fileName) {
    return StagedFile.isName(fileName);
  }

  /** Deletes the unfinished outputs of killed processes, and spares those still being written. */
  public static void removeLeftovers(Path folder) {
    StagingLock.removeLeftovers(folder);
  }

  /** Like {@link #removeLeftovers(Path)}. Without locks, only files a day old are deleted. */
  public static void removeLeftovers(
      org.apache.hadoop.fs.Path folder, Configuration configuration) {
    HadoopStagedFile.removeLeftovers(folder, configuration);
  }

  /**
   * Before writing: closes the output to whoever cannot read a file that its data comes from. It
   * may be called for several.
   */
  public synchronized AtomicOutput asPrivateAs(Path source) throws IOException {
    input = FileAccess.ofBoth(input, FileAccess.of(source));
    return this;
  }

  /** Like {@link #asPrivateAs(Path)}. */
  public synchronized AtomicOutput asPrivateAs(
      org.apache.hadoop.fs.Path source, Configuration configuration) throws IOException {
    input = FileAccess.ofBoth(input, HadoopStagedFile.accessOf(source, configuration));
    return this;
  }

  @Override
  public synchronized PositionOutputStream create(long blockSizeHint) throws IOException {
    if (ended || stream != null) {
      throw new IOException(target + " is closed or already being written");
    }
    stream = staged.open(blockSizeHint, input);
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
