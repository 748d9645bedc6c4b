package dev.inlay.iceberg;

import dev.inlay.tables.convert.Draft;
import dev.inlay.tables.files.LocalLocation;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.hadoop.HadoopTableOperations;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.util.LockManagers;

/**
 * Commits to a Hadoop table on a local disk. Iceberg looks whether the next version exists and then
 * renames its file, which there would replace one that another process committed in between.
 */
final class LocalCommits extends HadoopTableOperations {
  private LocalCommits(Path table, FileIO io, Configuration settings) {
    super(table, io, settings, LockManagers.defaultLockManager());
  }

  /** The same operations, unless they are those of such a table. */
  static TableOperations guarding(TableOperations operations, Configuration settings)
      throws IOException {
    if (!(operations instanceof HadoopTableOperations)) {
      return operations;
    }
    Path table = new Path(operations.metadataFileLocation("next")).getParent().getParent();
    return "file".equals(table.getFileSystem(settings).getUri().getScheme())
        ? new LocalCommits(table, operations.io(), settings)
        : operations;
  }

  @Override
  protected FileSystem getFileSystem(Path path, Configuration settings) {
    return new NeverReplacing(super.getFileSystem(path, settings));
  }

  /** A local file system whose rename of a metadata file fails if the name is taken. */
  static final class NeverReplacing extends FilterFileSystem {
    NeverReplacing(FileSystem local) {
      super(local);
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
      var target = new LocalLocation(local(to));
      if (!CurrentMetadata.isCommittedByName(target)) {
        return super.rename(from, to);
      }
      byte[] content = Files.readAllBytes(local(from));
      delete(from, /* recursive= */ false);
      try {
        Draft.save(target, false, content);
        return true;
      } catch (FileAlreadyExistsException taken) {
        return false;
      }
    }

    private java.nio.file.Path local(Path path) {
      return java.nio.file.Path.of(makeQualified(path).toUri().getPath());
    }
  }
}
