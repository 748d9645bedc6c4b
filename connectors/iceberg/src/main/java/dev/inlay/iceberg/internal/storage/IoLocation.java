package dev.inlay.iceberg.internal.storage;

import dev.inlay.tables.files.Location;
import dev.inlay.tables.files.StagedOutput;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import org.apache.parquet.io.InputFile;
import org.jspecify.annotations.Nullable;

/** A file that is reached with a catalog's settings and credentials. It knows of no folders. */
record IoLocation(TableStorage storage, String path) implements Location {
  @Override
  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  @Override
  public Location resolve(String relative) {
    return new IoLocation(storage, path + "/" + relative);
  }

  @Override
  public Location absolute() {
    return this;
  }

  @Override
  public @Nullable Location parent() {
    int slash = path.lastIndexOf('/');
    return slash <= 0 || path.charAt(slash - 1) == '/'
        ? null
        : new IoLocation(storage, path.substring(0, slash));
  }

  @Override
  public URI identity() throws IOException {
    try {
      return new URI("iceberg", path, null);
    } catch (URISyntaxException e) {
      throw new IOException(path + ": " + e.getReason(), e);
    }
  }

  @Override
  public boolean exists() throws IOException {
    return storage.call(path, () -> storage.io().newInputFile(path).exists());
  }

  @Override
  public boolean isFolder() {
    return false;
  }

  @Override
  public long size() throws IOException {
    return storage.call(path, () -> storage.io().newInputFile(path).getLength());
  }

  /** A table's files never change. */
  @Override
  public long modifiedMillis() {
    return 0;
  }

  @Override
  public List<Location> children() {
    return List.of();
  }

  @Override
  public void createParents() {}

  @Override
  public void delete() throws IOException {
    storage.call(
        path,
        () -> {
          storage.io().deleteFile(path);
          return this;
        });
  }

  @Override
  public StagedOutput stage(boolean replace) throws IOException {
    if (replace) {
      throw new IOException(path + ": a table's file cannot be replaced");
    }
    return new IoOutput(this);
  }

  @Override
  public boolean replacesAtomically() {
    return false;
  }

  @Override
  public void removeLeftovers() {}

  @Override
  public InputFile inputFile() throws IOException {
    return new IoInput(this, size());
  }

  @Override
  public InputStream newInputStream() throws IOException {
    return storage.call(path, () -> storage.io().newInputFile(path).newStream());
  }

  @Override
  public String toString() {
    return path;
  }
}
