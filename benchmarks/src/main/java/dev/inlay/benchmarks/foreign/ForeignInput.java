package dev.inlay.benchmarks.foreign;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.inlay.benchmarks.data.Datasets;
import dev.inlay.benchmarks.harness.Fork;
import dev.inlay.importers.las.LasImporter;
import dev.inlay.importers.root.RootImporter;
import dev.inlay.parquet.foreign.ForeignImporter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A file of over 200 MB, which its format's own library writes. */
public enum ForeignInput {
  ZLIB("ROOT, 347 branches, zlib"),
  LZMA("ROOT, 347 branches, LZMA"),
  ZSTD("ROOT, 14 branches, Zstandard"),
  LZ4("ROOT, 14 branches, LZ4"),
  LAS("LAS 1.4, point format 7");

  private static final List<String> PACKAGES =
      List.of("uproot==5.7.9", "awkward==2.16.0", "laspy==2.7.0", "numpy==2.4.6");

  private final String title;

  ForeignInput(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  /** A contender's name on this file, such as {@code uproot-lz4}. */
  public String contender(String reader) {
    return reader + "-" + kind();
  }

  public String library() {
    return this == LAS ? "laspy" : "uproot";
  }

  /** The column whose values rise from row to row. */
  public String clusteredColumn() {
    return this == LAS ? "gps_time" : "event";
  }

  public ForeignImporter importer() {
    return this == LAS ? new LasImporter() : new RootImporter();
  }

  public Path file(Datasets data) throws Exception {
    return data.cached(
        "foreign/" + kind() + "." + importer().name(),
        output -> Fork.output(python(data, "write_files.py", kind(), output)));
  }

  /** The library, ready to read the file whole or where the clustered column is in a range. */
  public PeerProcess peer(Datasets data, long low, long high) throws Exception {
    return new PeerProcess(python(data, "read_files.py", file(data), clusteredColumn(), low, high));
  }

  private String kind() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static List<String> python(Datasets data, String script, Object... arguments)
      throws IOException, InterruptedException {
    String source = Resources.toString(Resources.getResource(ForeignInput.class, script), UTF_8);
    List<String> command = new ArrayList<>(List.of(data.python(PACKAGES).toString(), "-c", source));
    for (Object argument : arguments) {
      command.add(argument.toString());
    }
    return command;
  }
}
