package dev.inlay.iceberg.internal.storage;

import dev.inlay.tables.files.LocalLocation;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import org.apache.iceberg.io.FileIO;

/**
 * The way to one table's files.
 *
 * @param localByDefault whether a path without a scheme is on this machine
 */
public record TableStorage(FileIO io, Secrets secrets, boolean localByDefault)
    implements Serializable {
  /** The file that a path in the table's metadata names. */
  public Location locate(String path) {
    if (io instanceof LocationIo ours) {
      return ours.locate(path);
    }
    return path.startsWith("file:") || (localByDefault && !hasScheme(path))
        ? local(path)
        : new IoLocation(this, path);
  }

  /** See {@link Secrets#call}. */
  public <T> T call(String about, Secrets.Work<T> work) throws IOException {
    return secrets.call(about, work);
  }

  static boolean hasScheme(String path) {
    return path.matches("(?s)[A-Za-z][A-Za-z0-9+.-]+:/.*");
  }

  /** Iceberg's paths look like URIs, but nothing in them is escaped. */
  static Location local(String path) {
    return new LocalLocation(Path.of(path.replaceFirst("^file:(//(localhost)?(?=/))?", "")));
  }

  @Override
  public String toString() {
    return io.getClass().getSimpleName();
  }
}
