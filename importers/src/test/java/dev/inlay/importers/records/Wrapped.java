package dev.inlay.importers.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.pages.ColumnVector;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.ScanBuilder;
import dev.inlay.parquet.ScanStats;
import dev.inlay.parquet.foreign.ForeignFile;
import dev.inlay.parquet.foreign.ForeignImporter;
import dev.inlay.parquet.foreign.ForeignTable;
import dev.inlay.parquet.foreign.WrapOptions;
import dev.inlay.parquet.foreign.Wrapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.jspecify.annotations.Nullable;

/** What a scan of a wrapped file gave: each top-level column's values and repetition levels. */
public record Wrapped(
    Map<String, List<Object>> values, Map<String, List<Integer>> levels, ScanStats stats) {

  interface Mapping {
    ForeignTable of(ForeignFile file) throws IOException;
  }

  static ForeignImporter importer(Mapping mapping) {
    return new ForeignImporter() {
      @Override
      public String name() {
        return "test";
      }

      @Override
      public boolean recognizes(String fileName) {
        return true;
      }

      @Override
      public ForeignTable open(ForeignFile file, @Nullable String table) throws IOException {
        return mapping.of(file);
      }
    };
  }

  /** Writes NAME.parquet beside the original, which it makes the older of the two. */
  public static Path wrap(ForeignImporter importer, Path original, boolean beside)
      throws IOException {
    Path output = original.resolveSibling(original.getFileName() + ".parquet");
    Files.deleteIfExists(output);
    Files.setLastModifiedTime(original, FileTime.fromMillis(0));
    Wrapper.wrap(
        importer,
        new LocalInputFile(original),
        new LocalOutputFile(output),
        WrapOptions.DEFAULT.withBeside(beside));
    return output;
  }

  public static Wrapped read(Path path) throws IOException {
    return read(path, scan -> scan);
  }

  static Wrapped read(Path path, UnaryOperator<ScanBuilder> request) throws IOException {
    try (InlayFile file = InlayFile.open(path)) {
      return read(request.apply(file.scan()));
    }
  }

  static Wrapped read(ScanBuilder request) throws IOException {
    Map<String, List<Object>> values = new LinkedHashMap<>();
    Map<String, List<Integer>> levels = new LinkedHashMap<>();
    try (Scan scan = request.build()) {
      for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
        for (int i = 0; i < batch.columns().size(); i++) {
          String name = batch.columns().get(i).path().get(0);
          ColumnVector vector = batch.column(i);
          for (int slot = 0; slot < vector.size(); slot++) {
            values.computeIfAbsent(name, key -> new ArrayList<>()).add(value(vector, slot));
            levels
                .computeIfAbsent(name, key -> new ArrayList<>())
                .add(vector.repetitionLevel(slot));
          }
        }
      }
      assertThat(scan.stats().sandboxPages() > 0 || values.isEmpty()).isTrue();
      return new Wrapped(values, levels, scan.stats());
    }
  }

  private static Object value(ColumnVector vector, int slot) {
    return switch (vector.type().physical()) {
      case BOOLEAN -> vector.getBoolean(slot);
      case INT32 -> vector.getInt(slot);
      case FLOAT -> vector.getFloat(slot);
      case DOUBLE -> vector.getDouble(slot);
      default -> vector.getLong(slot);
    };
  }
}
