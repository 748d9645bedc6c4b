package dev.inlay.tables.files;

import dev.inlay.parquet.AtomicOutput;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.InputFile;
import org.jspecify.annotations.Nullable;

/** A path on any file system that Hadoop has a driver for. */
public record HadoopLocation(Path path) implements Location {
  private static final Configuration CONFIGURATION = new Configuration();

  static Location parse(String uri) {
    return new HadoopLocation(new Path(uri));
  }

  static boolean namesDriver(String scheme) {
    return CONFIGURATION.get("fs." + scheme + ".impl") != null;
  }

  /** Adds settings for all Hadoop locations of this process, before any of them is used. */
  public static void configure(Map<String, String> settings) {
    settings.forEach(CONFIGURATION::set);
  }

  /** Hadoop's defaults, with the {@code core-site.xml} that is on the class path. */
  public Configuration configuration() {
    return CONFIGURATION;
  }

  public FileSystem fileSystem() throws IOException {
    return path.getFileSystem(CONFIGURATION);
  }

  @Override
  public String name() {
    return path.getName();
  }

  @Override
  public Location resolve(String relative) {
    // The three-part constructor keeps a colon in a name from being read as a scheme.
    return new HadoopLocation(new Path(path, new Path(null, null, relative)));
  }

  @Override
  public Location absolute() {
    return this;
  }

  @Override
  public @Nullable Location parent() {
    return path.isRoot() ? null : new HadoopLocation(path.getParent());
  }

  @Override
  public URI identity() throws IOException {
    return fileSystem() instanceof LocalFileSystem local
        ? new LocalLocation(local.pathToFile(path).toPath()).identity()
        : fileSystem().makeQualified(path).toUri();
  }

  @Override
  public boolean exists() throws IOException {
    return fileSystem().exists(path);
  }

  @Override
  public boolean isFolder() throws IOException {
    try {
      return status().isDirectory();
    } catch (FileNotFoundException absent) {
      return false;
    }
  }

  @Override
  public long size() throws IOException {
    return status().getLen();
  }

  @Override
  public long modifiedMillis() throws IOException {
    return status().getModificationTime();
  }

  @Override
  public List<Location> children() throws IOException {
    return Arrays.stream(fileSystem().listStatus(path))
        .<Location>map(child -> new HadoopLocation(child.getPath()))
        .sorted(Comparator.comparing(Location::name))
        .toList();
  }

  @Override
  public void createParents() throws IOException {
    Path parent = path.getParent();
    if (parent != null && !fileSystem().mkdirs(parent)) {
      throw new IOException(parent + ": cannot create the folder");
    }
  }

  @Override
  public void delete() throws IOException {
    if (!fileSystem().delete(path, /* recursive= */ false) && exists()) {
      throw new IOException(path + ": cannot delete it");
    }
  }

  @Override
  public StagedOutput stage(boolean replace) throws IOException {
    createParents();
    return new RenamedOutput(AtomicOutput.create(path, CONFIGURATION, replace));
  }

  @Override
  public boolean replacesAtomically() throws IOException {
    return AtomicOutput.replacesAtomically(path, CONFIGURATION);
  }

  @Override
  public void removeLeftovers() {
    AtomicOutput.removeLeftovers(path, CONFIGURATION);
  }

  @Override
  public InputFile inputFile() throws IOException {
    return HadoopInputFile.fromPath(path, CONFIGURATION);
  }

  @Override
  public InputStream newInputStream() throws IOException {
    return fileSystem().open(path);
  }

  @Override
  public String toString() {
    return path.toString();
  }

  private FileStatus status() throws IOException {
    return fileSystem().getFileStatus(path);
  }
}
