package dev.inlay.tables.files;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the table logs that govern files and folders. It remembers what it has seen, so use one for
 * one job, on one thread.
 */
public final class TableLogs {
  private final Map<Location, Optional<Position>> positions = new HashMap<>();
  private final Map<Location, Set<String>> committed = new HashMap<>();

  /** A folder's place in a table: {@code prefix} is empty at the root, or ends in a slash. */
  private record Position(TableLog log, String prefix) {}

  /**
   * The nearest log at or above a folder, which need not exist. Above a link are both the folders
   * of its own path and those of its target's.
   */
  public Optional<TableLog> over(Location folder) throws IOException {
    return position(folder).map(Position::log);
  }

  /** A log at, above or anywhere below a folder. Without one, the folder is a plain table. */
  public Optional<TableLog> near(Location folder) throws IOException {
    return search(folder, new HashSet<>());
  }

  private Optional<TableLog> search(Location folder, Set<URI> seen) throws IOException {
    Optional<TableLog> log = over(folder);
    if (log.isEmpty() && folder.isFolder() && seen.add(folder.identity())) {
      for (Location child : folder.children()) {
        if (log.isEmpty() && !FileSet.isMarker(child.name()) && child.isFolder()) {
          log = search(child, seen);
        }
      }
    }
    return log;
  }

  /**
   * Whether a file's rows count: no log governs it, or a streaming sink has committed it.
   *
   * @throws IOException if it lies in a table whose log cannot be honoured
   */
  public boolean isLive(Location file) throws IOException {
    Location folder = Objects.requireNonNull(file.parent());
    requireHonoured(folder);
    Position position = position(folder).orElse(null);
    return position == null
        || committed(position.log().root()).contains(position.prefix() + file.name());
  }

  /** Fails if a log governs the folder: files that are written there would not be in it. */
  public void requireNone(Location folder) throws IOException {
    TableLog log = over(folder).orElse(null);
    if (log != null) {
      throw new IOException(log.refusal());
    }
  }

  void requireHonoured(Location folder) throws IOException {
    TableLog log = over(folder).orElse(null);
    if (log != null && !log.isHonoured()) {
      throw new IOException(log.refusal());
    }
  }

  /** Fails if a sink met so far has committed a file below this folder that is no longer there. */
  void requireCommittedFiles(Location folder) throws IOException {
    Position top = position(folder).orElse(null);
    if (top != null) {
      committed(top.log().root());
    }
    for (Map.Entry<Location, Set<String>> sink : committed.entrySet()) {
      Location root = sink.getKey();
      String prefix = top != null && top.log().root().equals(root) ? top.prefix() : "";
      for (String relative : sink.getValue()) {
        if (relative.startsWith(prefix) && !root.resolve(relative).exists()) {
          throw new IOException(
              "%s is missing, but the log of the Spark streaming sink %s lists it"
                  .formatted(root.resolve(relative), root));
        }
      }
    }
  }

  private Set<String> committed(Location sink) throws IOException {
    Set<String> files = committed.get(sink);
    if (files == null) {
      files = SinkLog.committedFiles(sink);
      committed.put(sink, files);
    }
    return files;
  }

  private Optional<Position> position(Location folder) throws IOException {
    Optional<Position> known = positions.get(folder);
    if (known == null) {
      known = locate(folder);
      positions.put(folder, known);
    }
    return known;
  }

  private Optional<Position> locate(Location folder) throws IOException {
    URI identity = folder.identity();
    Location real =
        "file".equals(identity.getScheme()) ? new LocalLocation(Path.of(identity)) : folder;
    if (real.equals(folder)) {
      TableFormat format = TableFormat.at(folder);
      if (format != null) {
        return Optional.of(new Position(new TableLog(format, folder), ""));
      }
    } else if (position(real).isPresent()) {
      return position(real);
    }
    Location parent = folder.parent();
    if (parent == null) {
      return Optional.empty();
    }
    String name = folder.absolute().name();
    return position(parent).map(above -> new Position(above.log(), above.prefix() + name + "/"));
  }
}
