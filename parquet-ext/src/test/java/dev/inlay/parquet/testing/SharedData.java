package dev.inlay.parquet.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Other people's files, kept beside the checkout. A test that asks for them skips without them. */
public final class SharedData {
  private SharedData() {}

  /** A file or folder, such as {@code parquet-testing/binary.parquet}. */
  public static Path path(String name) {
    Path folder = Path.of(System.getProperty("inlay.root", "..")).resolve("../shared/data");
    assumeTrue(Files.isDirectory(folder), "no data at " + folder);
    return folder.resolve(name).normalize();
  }

  /** The Parquet files in {@code real} or {@code parquet-testing}, by name. */
  public static List<Path> parquetFiles(String folder) {
    try (Stream<Path> files = Files.list(path(folder))) {
      return files.filter(file -> file.toString().endsWith(".parquet")).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
