package dev.inlay.iceberg;

import dev.inlay.iceberg.internal.storage.TableStorage;
import dev.inlay.tables.files.HadoopLocation;
import dev.inlay.tables.files.LocalLocation;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.managed.ReadGuard;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.hadoop.HadoopTables;

/** Commits to a table that was named by its path, where that can be done without a catalog. */
final class FolderCommits {
  private FolderCommits() {}

  /** A copy of the settings that Hadoop URIs have in this process. */
  static Configuration hadoopSettings() {
    return new Configuration(new HadoopLocation(new Path("/")).configuration());
  }

  static TableOperations open(
      Location path, boolean folder, TableMetadata metadata, TableStorage storage)
      throws IOException {
    if (!folder || !CurrentMetadata.isCommittedByName(CurrentMetadata.in(path, ReadGuard.NONE))) {
      throw new IOException(
          path
              + ": a conversion has to be committed, so name the table with its catalog, or a"
              + " Hadoop table by its folder");
    } else if (!storage.locate(metadata.location()).identity().equals(path.identity())) {
      throw new IOException(
          "%s was moved or copied: its metadata says that the table is at %s"
              .formatted(path, metadata.location()));
    } else if (!(path instanceof LocalLocation)
        && !(path instanceof HadoopLocation && path.replacesAtomically())) {
      throw new IOException(
          path
              + ": its file system cannot rename in one step, so a commit could undo another"
              + " writer's; name the table with its catalog");
    }
    Configuration settings = hadoopSettings();
    // The metadata may give its paths without a scheme.
    settings.set(
        "fs.defaultFS",
        path instanceof HadoopLocation uri ? uri.fileSystem().getUri().toString() : "file:///");
    return storage.call(
        path.toString(),
        () -> {
          var table = (HasTableOperations) new HadoopTables(settings).load(metadata.location());
          return LocalCommits.guarding(table.operations(), settings);
        });
  }
}
