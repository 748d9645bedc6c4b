package dev.inlay.tables.files;

import dev.inlay.parquet.AtomicOutput;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.LocalInputFile;
import org.jspecify.annotations.Nullable;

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
  public LocalLocation absolute() {
    return new LocalLocation(path.toAbsolutePath().normalize());
  }

  @Override
  public @Nullable Location parent() {
    Path parent = absolute().path.getParent();
    return parent == null ? null : new LocalLocation(parent);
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
  public void delete() throws IOException {
    Files.deleteIfExists(path);
  }

  @Override
  public StagedOutput stage(boolean replace) throws IOException {
    createParents();
    return new RenamedOutput(AtomicOutput.create(path, replace));
  }

  @Override
  public boolean replacesAtomically() {
    return true;
  }

  @Override
  public void removeLeftovers() {
    AtomicOutput.removeLeftovers(path);
  }

  @Override
  public InputFile inputFile() {
    return new LocalInputFile(path);
  }

  @Override
  public InlayFile open(ReadOptions options) throws IOException {
    if (!exists() && Files.isSymbolicLink(path)) {
      throw new IOException(path + ": the link leads nowhere, or round in a loop");
    }
    return InlayFile.open(path, options);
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
