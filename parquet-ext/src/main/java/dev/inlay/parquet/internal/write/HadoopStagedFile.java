package dev.inlay.parquet.internal.write;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.util.HadoopOutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.jspecify.annotations.Nullable;

/** A staged file on a Hadoop file system. */
public final class HadoopStagedFile implements StagedFile {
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
    return new HadoopStagedFile(target, configuration, replace);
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
  public PositionOutputStream open(long blockSizeHint) throws IOException {
    PositionOutputStream opened =
        HadoopOutputFile.fromPath(temporary, configuration).create(blockSizeHint);
    stream = new CloseOnceStream(opened);
    if (targetExists()) {
      files.setPermission(temporary, files.getFileStatus(target).getPermission());
    }
    return stream;
  }

  @Override
  public void publish() throws IOException {
    // Only the local file system renames over a file. Elsewhere the old one steps aside first,
    // under
    // a name that no clean-up takes for an unfinished output.
    if (!targetExists() || files instanceof LocalFileSystem) {
      rename(temporary, target);
      return;
    }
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
}
