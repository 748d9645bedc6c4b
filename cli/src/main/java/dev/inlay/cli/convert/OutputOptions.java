package dev.inlay.cli.convert;

import static dev.inlay.cli.convert.InputOptions.set;

import dev.inlay.cli.UsageException;
import dev.inlay.pages.Goal;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.WriteOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that shape the files written. */
public final class OutputOptions {
  private static final String CODECS = "zstd, snappy, gzip, lz4_raw or none";

  @Option(
      names = "--layout",
      paramLabel = "LAYOUT",
      description =
          "dual (default): any Parquet reader can read it. compact: smaller, but needs Inlay."
              + " standard: ordinary Parquet.")
  private Layout layout = Layout.DUAL;

  @Option(
      names = "--overhead",
      paramLabel = "PERCENT|all",
      description =
          "What a dual file may add to its standard chunks, for the embedded copies that save the"
              + " most reading time. Default: "
              + WriteOptions.DEFAULT_OVERHEAD
              + ". all: embed every chunk.")
  private @Nullable String overhead;

  @Option(
      names = "--optimize",
      paramLabel = "speed|size",
      description =
          "speed (default), or size: smaller pages that take longer to write and to read. Use it"
              + " with --layout compact, for cold data.")
  private Goal goal = Goal.SPEED;

  @Option(
      names = "--encoding",
      paramLabel = "COLUMN=NAME",
      description =
          "Embed a column with an encoding, or with 'auto', whatever the overhead; or keep it"
              + " 'standard'. May be repeated.")
  private List<String> encodings = new ArrayList<>();

  @Option(
      names = "--codec",
      paramLabel = "NAME[:LEVEL]",
      description =
          "Compression of standard chunks: "
              + CODECS
              + ", as in zstd:9. Default: the input's chunks as they are, and zstd for new ones.")
  private @Nullable String codec;

  @Option(names = "--row-group-rows", paramLabel = "N", description = "Rows in a row group.")
  private @Nullable Long rowGroupRows;

  @Option(names = "--page-rows", paramLabel = "N", description = "The most rows in a page.")
  private @Nullable Integer pageRows;

  @Option(
      names = "--bloom-filter",
      paramLabel = "COLUMN",
      description = "Add bloom filters to a column. May be repeated.")
  private List<String> bloomFilters = new ArrayList<>();

  @Option(
      names = "--plugin",
      paramLabel = "JAR",
      description =
          "Use the encodings and importers in a jar. Its code is not sandboxed. May be repeated.")
  private List<Path> plugins = new ArrayList<>();

  @Option(names = "--threads", paramLabel = "N", description = "Default: one per processor.")
  private @Nullable Integer threads;

  public List<Path> plugins() {
    return plugins;
  }

  /** Text that differs whenever two sets of options could give different bytes. */
  String fingerprint() {
    WriteOptions sized = withOverhead(WriteOptions.DEFAULT);
    Object allowed = sized.embedsAll() ? "all" : sized.overhead();
    return Arrays.asList(
            layout, allowed, goal, encodings, codec, rowGroupRows, pageRows, bloomFilters)
        .toString();
  }

  public WriteOptions toWriteOptions(Plugins loaded) {
    WriteOptions options = withOverhead(WriteOptions.DEFAULT.withLayout(layout).withOptimize(goal));
    if (!plugins.isEmpty()) {
      // Naming the encodings asks for every chunk to be encoded afresh instead of copied.
      options = options.withEncodings(loaded.encodings());
    }
    for (String encoding : encodings) {
      int equals = encoding.lastIndexOf('=');
      if (equals < 1) {
        throw new UsageException("--encoding: expected COLUMN=NAME, found '" + encoding + "'");
      }
      options = options.withEncoding(encoding.substring(0, equals), encoding.substring(equals + 1));
    }
    for (String column : bloomFilters) {
      options = options.withBloomFilter(column);
    }
    options = set(options, "--row-group-rows", rowGroupRows, WriteOptions::withRowGroupRows);
    options = set(options, "--page-rows", pageRows, WriteOptions::withPageRows);
    options = set(options, "--threads", threads, WriteOptions::withThreads);
    return set(options, "--codec", codec, OutputOptions::withCodec);
  }

  private WriteOptions withOverhead(WriteOptions options) {
    if (overhead != null && layout != Layout.DUAL) {
      throw new UsageException(
          "--overhead needs the dual layout: only that holds a second copy of the data");
    }
    return set(options, "--overhead", overhead, WriteOptions::withOverhead);
  }

  private static WriteOptions withCodec(WriteOptions options, String argument) {
    String[] parts = argument.toLowerCase(Locale.ROOT).split(":", 2);
    CompressionCodecName name =
        switch (parts[0]) {
          case "zstd", "zstandard" -> CompressionCodecName.ZSTD;
          case "snappy" -> CompressionCodecName.SNAPPY;
          case "gzip" -> CompressionCodecName.GZIP;
          case "lz4_raw", "lz4" -> CompressionCodecName.LZ4_RAW;
          case "none", "uncompressed" -> CompressionCodecName.UNCOMPRESSED;
          default ->
              throw new IllegalArgumentException(
                  "cannot write '" + parts[0] + "'; choose from " + CODECS);
        };
    if (parts.length == 1) {
      return options.withCodec(name);
    }
    if (!parts[1].matches("-?\\d{1,6}")) {
      throw new IllegalArgumentException("the level must be a whole number, as in zstd:9");
    }
    return options.withCodec(name, Integer.parseInt(parts[1]));
  }
}
