package dev.inlay.importers.root;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inlay.pages.ColumnVector;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.ScanBuilder;
import dev.inlay.parquet.foreign.ForeignImporter;
import dev.inlay.parquet.foreign.WrapOptions;
import dev.inlay.parquet.foreign.WrapResult;
import dev.inlay.parquet.foreign.Wrapper;
import dev.inlay.parquet.types.SlotReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.jspecify.annotations.Nullable;

/** A ROOT file with a Parquet file beside it. */
record WrappedTree(Path original, Path sidecar, WrapResult result) {
  /** A file that src/test/cpp/samples.C wrote. */
  static byte[] sample(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(WrappedTree.class.getResourceAsStream(name))) {
      return in.readAllBytes();
    }
  }

  static byte[] published(String name) throws IOException {
    Path data = Path.of(System.getProperty("inlay.root"), "../shared/data/foreign");
    assumeTrue(Files.isDirectory(data), "the public test files are absent");
    return Files.readAllBytes(data.resolve(name));
  }

  static WrappedTree of(Path folder, byte[] bytes, @Nullable String tree, String... columns)
      throws IOException {
    WrapOptions options = WrapOptions.DEFAULT.withTable(tree).withColumns(List.of(columns));
    return of(new RootImporter(), Files.write(folder.resolve("in.root"), bytes), options);
  }

  static WrappedTree of(ForeignImporter importer, Path original, WrapOptions options)
      throws IOException {
    Path sidecar = Path.of(original + WrapOptions.SIDECAR_SUFFIX);
    Files.deleteIfExists(sidecar);
    WrapResult result =
        Wrapper.wrap(
            importer,
            new LocalInputFile(original),
            new LocalOutputFile(sidecar),
            options.withBeside(true));
    return new WrappedTree(original, sidecar, result);
  }

  Map<String, List<Object>> read() throws IOException {
    return read(scan -> scan);
  }

  /** Each leaf's rows, under its path without the parts that lists add. */
  Map<String, List<Object>> read(UnaryOperator<ScanBuilder> request) throws IOException {
    Map<String, List<Object>> leaves = new LinkedHashMap<>();
    try (InlayFile file = InlayFile.open(sidecar);
        Scan scan = request.apply(file.scan()).build()) {
      List<List<Object>> rows = new ArrayList<>();
      for (Column column : scan.columns()) {
        rows.add(new ArrayList<>());
        leaves.put(
            String.join(".", column.path()).replace(".list.element", ""),
            rows.get(rows.size() - 1));
      }
      for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
        for (int i = 0; i < rows.size(); i++) {
          assemble(batch.column(i), scan.columns().get(i), rows.get(i));
        }
        assertThat(scan.stats().standardPages()).isZero();
      }
      assertThat(scan.stats().sandboxPages() > 0).isEqualTo(scan.stats().rows() > 0);
    }
    return leaves;
  }

  private static void assemble(ColumnVector vector, Column column, List<Object> rows)
      throws IOException {
    SlotReader reader = SlotReader.of(column.leafType());
    List<List<Object>> open = new ArrayList<>(List.of(rows));
    for (int slot = 0; slot < vector.size(); slot++) {
      open.subList(vector.repetitionLevel(slot) + 1, open.size()).clear();
      int depth = Math.min(vector.definitionLevel(slot) + 1, column.type().maxRepetition());
      while (open.size() <= depth) {
        List<Object> list = new ArrayList<>();
        open.get(open.size() - 1).add(list);
        open.add(list);
      }
      if (!vector.isNull(slot)) {
        open.get(depth).add(reader.read(vector, slot));
      }
    }
  }
}
