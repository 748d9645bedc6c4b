package dev.inlay.spark.internal.read;

import static dev.inlay.parquet.foreign.WrapOptions.SIDECAR_SUFFIX;
import static java.util.stream.Collectors.toSet;

import dev.inlay.parquet.hadoop.Sidecars;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * The foreign files that Spark has listed along with their sidecars, which give their rows. The
 * driver pairs their names, and leaves the opening of sidecars to the executors.
 */
public final class Originals implements Serializable {
  private static final long serialVersionUID = 1;

  private final Set<String> paired;

  /** Takes the files' URIs. */
  public Originals(List<String> listed) {
    Set<String> all = new HashSet<>(listed);
    paired = all.stream().filter(file -> all.contains(file + SIDECAR_SUFFIX)).collect(toSet());
  }

  /** The files that may tell a schema. One sidecar is taken to show what all pairs are. */
  public static List<FileStatus> leftOutOf(List<FileStatus> files, Configuration hadoop) {
    var originals = new Originals(files.stream().map(file -> uri(file.getPath())).toList());
    try {
      for (FileStatus file : files) {
        if (originals.contains(file.getPath(), hadoop)) {
          return files.stream().filter(each -> !originals.isPaired(each.getPath())).toList();
        }
      }
      return files;
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  boolean contains(Path file, Configuration hadoop) throws IOException {
    return isPaired(file)
        && Sidecars.isSidecar(
            file.getFileSystem(hadoop).getFileStatus(file.suffix(SIDECAR_SUFFIX)), hadoop);
  }

  private boolean isPaired(Path file) {
    return paired.contains(uri(file));
  }

  private static String uri(Path file) {
    return file.toUri().toString();
  }
}
