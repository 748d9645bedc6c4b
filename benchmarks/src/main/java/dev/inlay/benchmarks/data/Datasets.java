package dev.inlay.benchmarks.data;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes each input file when it is first asked for, and keeps it in a folder for later runs. */
public final class Datasets {
  /** Writes a file at a path that does not exist yet. */
  @FunctionalInterface
  public interface Maker {
    void write(Path output) throws Exception;
  }

  private final Path folder;
  private final double scale;
  private final String build;

  /** Inlay's own files are kept under {@code build}, or else under a hash of Inlay's code. */
  public Datasets(Path folder, double scale, @Nullable String build) throws IOException {
    this.folder = folder.toAbsolutePath();
    this.scale = scale;
    this.build = "inlay-" + (build == null ? hashOfLibrary() : build);
  }

  public double scale() {
    return scale;
  }

  /** TPC-H lineitem as parquet-java writes it with Zstandard. */
  public Path lineitem() throws Exception {
    return cached(lineitemName() + "-zstd.parquet", output -> Lineitem.generate(scale, output));
  }

  /** The rows of {@link #lineitem()}, several times over. */
  public Path repeatedLineitem(int times) throws Exception {
    return cached(
        lineitemName() + "-x" + times + "-zstd.parquet",
        output -> StockFiles.repeat(lineitem(), times, output));
  }

  /** Any Parquet file as parquet-java rewrites it with Zstandard. */
  public Path zstandard(Path input) throws Exception {
    Path source = input.toAbsolutePath();
    Path parent = source.resolveSibling(".").normalize();
    String name = parent.getFileName() + "-zstd/" + source.getFileName();
    Path file = folder.resolve(name);
    if (Files.exists(file)
        && !Files.getLastModifiedTime(file).equals(Files.getLastModifiedTime(source))) {
      Files.delete(file);
    }
    return cached(
        name,
        output -> {
          StockFiles.rewrite(source, output);
          Files.setLastModifiedTime(output, Files.getLastModifiedTime(source));
        });
  }

  /** A file that does not depend on Inlay's code. */
  public Path cached(String name, Maker maker) throws Exception {
    Path file = folder.resolve(name);
    if (!Files.exists(file)) {
      System.err.println("Writing " + file);
      Files.createDirectories(file.getParent());
      Path partial = scratch(file.getFileName().toString());
      maker.write(partial);
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    }
    return file;
  }

  /** A file that Inlay writes, which is made again whenever Inlay's code changes. */
  public Path cachedForBuild(String name, Maker maker) throws Exception {
    return cached(build + "/" + name, maker);
  }

  /** A path with nothing at it, which is deleted when the process ends. */
  public Path scratch(String name) throws IOException {
    Files.createDirectories(folder);
    Path file = folder.resolve("scratch-" + ProcessHandle.current().pid() + "-" + name);
    Files.deleteIfExists(file);
    file.toFile().deleteOnExit();
    return file;
  }

  /** "lineitem", with the scale factor unless it is 1. */
  public String lineitemName() {
    return scale == 1 ? "lineitem" : "lineitem-sf" + scale;
  }

  private static String hashOfLibrary() throws IOException {
    Hasher hash = Hashing.sha256().newHasher();
    for (String entry : List.of(System.getProperty("java.class.path").split(File.pathSeparator))) {
      if (entry.contains("wasm-pages") || entry.contains("parquet-ext")) {
        try (Stream<Path> files = Files.walk(Path.of(entry))) {
          for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
            hash.putBytes(Files.readAllBytes(file));
          }
        }
      }
    }
    return hash.hash().toString().substring(0, 12);
  }
}
