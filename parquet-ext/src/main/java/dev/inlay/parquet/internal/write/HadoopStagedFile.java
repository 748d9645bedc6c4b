package dev.inlay.parquet.internal.write;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.time.Duration;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.parquet.hadoop.util.HadoopOutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.jspecify.annotations.Nullable;

/** A staged file on a Hadoop file system. */
public final class HadoopStagedFile implements StagedFile {
  /** Their rename can overwrite in one step. Hadoop's default for the rest deletes first. */
  private static final Set<String> HDFS_SCHEMES = Set.of("hdfs", "webhdfs", "swebhdfs");

  /** Hadoop has no locks, so only age tells that a file's writer is gone. */
  private static final Duration ABANDONED_AFTER = Duration.ofDays(1);

  private final Configuration configuration;
  private final FileSystem files;
  private final Path target;
  private final Path temporary;
  private final boolean replace;
  private @Nullable PositionOutputStream stream;

  private HadoopStagedFile(Path target, Configuration configuration, boolean replace)
      throws IOException {
    this.configuration = configuration;
    this.files = target.getFileSystem(configuration);
    this.target = target;
    this.temporary = new Path(target.getParent(), StagedFile.newName());
    this.replace = replace;
    targetExists();
  }

  /** Throws {@link FileAlreadyExistsException} if the target exists and must not be replaced. */
  public static StagedFile of(Path target, Configuration configuration, boolean replace)
      throws IOException {
    java.nio.file.Path local = local(target, configuration);
    if (local == null) {
      return new HadoopStagedFile(target, configuration, replace);
    }
    target.getFileSystem(configuration).mkdirs(target.getParent());
    return new LocalStagedFile(local, replace);
  }

  public static @Nullable FileAccess accessOf(Path file, Configuration configuration)
      throws IOException {
    java.nio.file.Path local = local(file, configuration);
    return local == null
        ? FileAccess.of(file.getFileSystem(configuration).getFileStatus(file))
        : FileAccess.of(local);
  }

  public static boolean replacesAtomically(Path file, Configuration configuration)
      throws IOException {
    return local(file, configuration) != null
        || isOnHdfs(file.getFileSystem(configuration).resolvePath(file));
  }

  private static boolean isOnHdfs(Path resolved) {
    return HDFS_SCHEMES.contains(String.valueOf(resolved.toUri().getScheme()));
  }

  public static void removeLeftovers(Path folder, Configuration configuration) {
    try {
      java.nio.file.Path local = local(folder, configuration);
      if (local != null) {
        StagingLock.removeLeftovers(local);
        return;
      }
      FileSystem files = folder.getFileSystem(configuration);
      long abandoned = System.currentTimeMillis() - ABANDONED_AFTER.toMillis();
      for (FileStatus file : files.listStatus(folder, path -> StagedFile.isName(path.getName()))) {
        if (file.getModificationTime() < abandoned) {
          files.delete(file.getPath(), false);
        }
      }
    } catch (IOException ignored) {
      // No such folder yet, or not ours to tidy. What stays is hidden, and harms no reader.
    }
  }

  /** A file on this machine is staged and locked alike, by whichever name it is given. */
  private static java.nio.file.@Nullable Path local(Path path, Configuration configuration)
      throws IOException {
    URI uri = path.getFileSystem(configuration).makeQualified(path).toUri();
    return "file".equals(uri.getScheme()) ? new File(uri.getPath()).toPath() : null;
  }

  private boolean targetExists() throws IOException {
    if (!files.exists(target)) {
      return false;
    }
    if (!files.getFileStatus(target).isFile()) {
      throw new FileSystemException(target.toString(), null, "not a regular file");
    }
    if (!replace) {
      throw new FileAlreadyExistsException(target.toString());
    }
    return true;
  }

  @Override
  public PositionOutputStream open(long blockSizeHint, @Nullable FileAccess input)
      throws IOException {
    FileAccess replaced = targetExists() ? FileAccess.of(files.getFileStatus(target)) : null;
    FileAccess access = FileAccess.forOutput(replaced, input);
    stream =
        new CloseOnceStream(
            HadoopOutputFile.fromPath(temporary, configuration).create(blockSizeHint));
    if (access != null) {
      access.applyTo(new AccessSetter());
    }
    return stream;
  }

  @Override
  public void publish() throws IOException {
    if (!targetExists()) {
      rename(temporary, target);
      return;
    }
    // A mount table, such as viewfs, may lead to HDFS.
    Path mounted = files.resolvePath(temporary);
    if (isOnHdfs(mounted)) {
      Path replaced = new Path(mounted.getParent(), new Path(null, null, target.getName()));
      FileUtil.rename(
          mounted.getFileSystem(configuration), mounted, replaced, Options.Rename.OVERWRITE);
      return;
    }
    // The old file steps aside first, under a name that no clean-up takes for an unfinished output.
    var aside = new Path(target.getParent(), temporary.getName() + ".old");
    rename(target, aside);
    try {
      rename(temporary, target);
    } catch (IOException e) {
      rename(aside, target);
      throw e;
    }
    files.delete(aside, false);
  }

  private void rename(Path from, Path to) throws IOException {
    if (!files.rename(from, to)) {
      throw new IOException("cannot rename " + from + " to " + to);
    }
  }

  @Override
  public void discard() throws IOException {
    try {
      if (stream != null) {
        stream.close();
      }
    } finally {
      files.delete(temporary, false);
    }
  }

  private final class AccessSetter implements FileAccess.Setter {
    @Override
    public void owner(String name) throws IOException {
      files.setOwner(temporary, name, null);
    }

    @Override
    public void group(String name) throws IOException {
      files.setOwner(temporary, null, name);
    }

    @Override
    public void mode(int mode) throws IOException {
      files.setPermission(temporary, new FsPermission((short) mode));
    }
  }
}
