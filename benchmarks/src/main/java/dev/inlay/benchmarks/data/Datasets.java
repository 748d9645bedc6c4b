package dev.inlay.benchmarks.data;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.inlay.pages.Goal;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.Converter;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.WriteOptions;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.jspecify.annotations.Nullable;

/** Makes each input file when it is first asked for, and keeps it in a folder for later runs. */
public final class Datasets {
  /** Writes a file at a path that does not exist yet. */
  @FunctionalInterface
  public interface Maker {
    void write(Path output) throws Exception;
  }

  private static final String BUILD_PREFIX = "inlay-";

  private static final WriteOptions COMPACT = WriteOptions.DEFAULT.withLayout(Layout.COMPACT);

  private final Path folder;
  private final double scale;
  private final String build;

  /** Inlay's own files are kept under {@code build}, or else under a hash of Inlay's code. */
  public Datasets(Path folder, double scale, @Nullable String build) throws IOException {
    this.folder = folder.toAbsolutePath();
    this.scale = scale;
    this.build = BUILD_PREFIX + (build == null ? hashOfLibrary() : build);
  }

  public double scale() {
    return scale;
  }

  /** TPC-H lineitem as parquet-java writes it with Zstandard. */
  public Path lineitem() throws Exception {
    return generated(CompressionCodecName.ZSTD);
  }

  public Path lineitem(Form form) throws Exception {
    return inForm(lineitem(), form);
  }

  /** {@link #lineitem()} as Inlay converts it with default settings. */
  public Path lineitem(Layout layout) throws Exception {
    return converted(lineitem(), layout);
  }

  /** TPC-H lineitem as parquet-java writes it with Snappy. */
  public Path snappyLineitem() throws Exception {
    return generated(CompressionCodecName.SNAPPY);
  }

  /** {@link #snappyLineitem()} in the default layout, with Zstandard for its standard chunks. */
  public Path recompressedSnappyLineitem() throws Exception {
    WriteOptions options = WriteOptions.DEFAULT.withCodec(CompressionCodecName.ZSTD);
    return cachedForBuild(
        lineitemName() + "-recompressed.parquet",
        output -> convert(snappyLineitem(), output, options));
  }

  private Path generated(CompressionCodecName codec) throws Exception {
    return cached(
        lineitemName() + "-" + codec.name().toLowerCase(Locale.ROOT) + ".parquet",
        output -> Lineitem.generate(scale, codec, output));
  }

  /** One of this folder's Zstandard files, in any form. */
  public Path inForm(Path input, Form form) throws Exception {
    return switch (form) {
      case DUAL -> converted(input, Layout.DUAL);
      case COMPACT -> converted(input, Layout.COMPACT);
      case SMALL -> converted(input, "small", COMPACT.withOptimize(Goal.SIZE));
      case STANDARD -> input;
      case TUNED ->
          derived("tuned/" + folder.relativize(input), input, out -> pyarrow().tune(input, out));
    };
  }

  /** Throws IOException if there is no Python, or pyarrow cannot be installed. */
  public Pyarrow pyarrow() throws IOException, InterruptedException {
    return Pyarrow.install(folder);
  }

  /** A Python that has these packages, given as {@code name==version}. */
  public Path python(List<String> packages) throws IOException, InterruptedException {
    return PythonVenv.install(folder, packages);
  }

  /** Compact lineitem, with a decoder that no reader can have seen or compiled ahead of time. */
  public Path lineitemWithUnseenDecoder() throws Exception {
    return cachedForBuild(
        lineitemName() + "-unseen.parquet",
        output -> convert(lineitem(), output, UnseenEncoding.forceOnLineitem(COMPACT)));
  }

  /** One of this folder's Zstandard files, as Inlay converts it with default settings. */
  private Path converted(Path input, Layout layout) throws Exception {
    return converted(
        input, layout.name().toLowerCase(Locale.ROOT), WriteOptions.DEFAULT.withLayout(layout));
  }

  /** One of this folder's Zstandard files as compact, with one encoding for all its columns. */
  public Path withEncoding(Path input, String encoding) throws Exception {
    WriteOptions options = COMPACT;
    try (InlayFile file = InlayFile.open(input)) {
      for (Column column : file.schema().columns()) {
        options = options.withEncoding(column.name(), encoding);
      }
    }
    return converted(input, "encoding-" + encoding, options);
  }

  private Path converted(Path input, String kind, WriteOptions options) throws Exception {
    String name = build + "/" + kind + "/" + folder.relativize(input);
    return derived(name, input, output -> convert(input, output, options));
  }

  public static void convert(Path input, Path output, WriteOptions options) throws IOException {
    try (InlayFile file = InlayFile.open(input)) {
      Converter.convert(file, new LocalOutputFile(output), options);
    }
  }

  /** The same files with a tenth of the rows, on which long work can warm up. */
  public Datasets smaller() throws IOException {
    return new Datasets(folder, scale / 10, build.substring(BUILD_PREFIX.length()));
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
    return derived(name, source, output -> StockFiles.rewrite(source, output));
  }

  /** A file that carries its source's time of change, and is made again when that differs. */
  private Path derived(String name, Path source, Maker maker) throws Exception {
    Path file = folder.resolve(name);
    if (Files.exists(file)
        && !Files.getLastModifiedTime(file).equals(Files.getLastModifiedTime(source))) {
      Files.delete(file);
    }
    return cached(
        name,
        output -> {
          maker.write(output);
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
