package dev.inlay.cli.files;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.LocalInputFile;

/** A path on this machine. */
public record LocalLocation(Path path) implements Location {
  @Override
  public String name() {
    Path name = path.getFileName();
    return name == null ? "" : name.toString();
  }

  @Override
  public Location resolve(String relative) {
    return new LocalLocation(path.resolve(relative));
  }

  @Override
  public URI identity() throws IOException {
    return (exists() ? path.toRealPath() : path.toAbsolutePath().normalize()).toUri();
  }

  @Override
  public boolean exists() {
    return Files.exists(path);
  }

  @Override
  public boolean isFolder() {
    return Files.isDirectory(path);
  }

  @Override
  public long size() throws IOException {
    return Files.size(path);
  }

  @Override
  public long modifiedMillis() throws IOException {
    return Files.getLastModifiedTime(path).toMillis();
  }

  @Override
  public List<Location> children() throws IOException {
    try (Stream<Path> children = Files.list(path)) {
      return children.sorted().<Location>map(LocalLocation::new).toList();
    }
  }

  @Override
  public void createParents() throws IOException {
    Path parent = path.toAbsolutePath().getParent();
    if (parent != null && !Files.isDirectory(parent)) {
      Files.createDirectories(parent);
    }
  }

  @Override
  public InputFile inputFile() {
    return new LocalInputFile(path);
  }

  @Override
  public InputStream newInputStream() throws IOException {
    return Files.newInputStream(path);
  }

  @Override
  public String toString() {
    return path.toString().isEmpty() ? "." : path.toString();
  }
}
