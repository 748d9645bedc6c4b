package dev.inlay.tables.managed;

import dev.inlay.tables.files.FileSet;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.files.TableFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Finds managed tables. A connector is loaded only once one of its tables is named. */
public final class ManagedTables {
  private ManagedTables() {}

  /** The table whose folder or metadata file is the only path, if it is one. */
  public static Optional<ManagedTable> find(List<String> paths) throws IOException {
    return find(paths, null, ReadGuard.NONE);
  }

  /**
   * Like {@link #find(List)}. With a catalog's file of properties, the only path is a table's name
   * in that, and the guard is not asked.
   */
  public static Optional<ManagedTable> find(
      List<String> paths, @Nullable Path catalog, ReadGuard guard) throws IOException {
    if (catalog != null) {
      if (paths.size() != 1) {
        throw new IllegalArgumentException("a catalog takes the name of one table");
      }
      return Optional.of(connector(TableFormat.ICEBERG, paths.get(0)).open(catalog, paths.get(0)));
    } else if (paths.size() != 1 || paths.get(0).isEmpty()) {
      return Optional.empty();
    }
    Location path = Location.of(paths.get(0));
    TableFormat format = TableFormat.namedBy(path);
    return format == null
        ? Optional.empty()
        : Optional.of(connector(format, paths.get(0)).open(path, guard));
  }

  private static TableConnector connector(TableFormat format, String name) throws IOException {
    for (TableConnector connector :
        ServiceLoader.load(TableConnector.class, TableConnector.class.getClassLoader())) {
      if (connector.format() == format) {
        return connector;
      }
    }
    throw new IOException(
        "%s is %s; reading it needs dev.inlay:inlay-iceberg on the class path"
            .formatted(name, format));
  }

  /** A snapshot's data files, to be examined one by one. They still hold the deleted rows. */
  public static FileSet dataFiles(TableSnapshot snapshot) {
    String prefix = snapshot.root().absolute() + "/";
    List<FileSet.Member> members = new ArrayList<>();
    for (SnapshotFile file : snapshot.files()) {
      String path = file.location().absolute().toString();
      members.add(
          new FileSet.Member(
              file.location(), path.startsWith(prefix) ? path.substring(prefix.length()) : path));
    }
    return new FileSet(snapshot.root(), FileSet.Kind.FOLDER, List.copyOf(members), List.of());
  }
}
