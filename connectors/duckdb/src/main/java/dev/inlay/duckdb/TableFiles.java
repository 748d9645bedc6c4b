package dev.inlay.duckdb;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files that a path or glob names, in order.
 *
 * @param base the folder below which {@code key=value} names are partitions
 */
record TableFiles(Path base, List<Path> files) {
  private static final Pattern URI = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+://");
  private static final Pattern FROM_FIRST_WILDCARD = Pattern.compile("(?s)[^/\\\\]*[*?\\[].*");

  static TableFiles find(String pattern) throws IOException, SQLException {
    if (URI.matcher(pattern).lookingAt()) {
      throw new IOException(pattern + ": only local files can be read");
    }
    if (pattern.startsWith("~/")) {
      return find(System.getProperty("user.home") + pattern.substring(1));
    }
    Path base;
    List<Path> found;
    if (exists(pattern)) {
      base = Path.of(pattern);
      if (!Files.isDirectory(base)) {
        return new TableFiles(base, List.of(base));
      }
      try (Stream<Path> all = Files.walk(base, FileVisitOption.FOLLOW_LINKS)) {
        found = all.filter(path -> !Files.isDirectory(path)).toList();
      } catch (UncheckedIOException failure) {
        throw failure.getCause();
      }
    } else {
      base = Path.of(FROM_FIRST_WILDCARD.matcher(pattern).replaceFirst(""));
      found = Scratch.glob(pattern).stream().map(Path::of).toList();
    }
    if (Files.exists(base.resolve("_delta_log")) || Files.exists(base.resolve(".hoodie"))) {
      throw new IOException(
          base + " is a Delta or Hudi table: only its metadata knows which files are live");
    }
    List<Path> files = found.stream().filter(file -> isData(base, file)).sorted().toList();
    if (files.isEmpty()) {
      throw new IOException("no files match " + pattern);
    }
    return new TableFiles(base, files);
  }

  private static boolean exists(String pattern) {
    try {
      return !pattern.isEmpty() && Files.exists(Path.of(pattern));
    } catch (InvalidPathException wildcardOnWindows) {
      return false;
    }
  }

  /** Markers, checksums and unfinished work start with a dot or an underscore. */
  private static boolean isData(Path base, Path file) {
    for (Path part : below(base, file)) {
      String name = part.toString();
      if (name.startsWith(".") || (name.startsWith("_") && !name.contains("="))) {
        return false;
      }
    }
    return true;
  }

  static Path below(Path base, Path file) {
    return base.toAbsolutePath().normalize().relativize(file.toAbsolutePath().normalize());
  }
}
