package dev.inlay.arrow;

import static dev.inlay.arrow.Batches.TEXT;
import static dev.inlay.arrow.Batches.optional;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.tables.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.TinyIntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.io.LocalOutputFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CategoricalsTest {
  private static final ArrowType.Int BYTE = new ArrowType.Int(8, true);
  private static final List<String> SIZES = List.of("tiny", "small", "medium", "large");

  private final BufferAllocator allocator = new RootAllocator();
  @TempDir Path folder;

  private record Coded(List<String> dictionary, List<Integer> codes) {
    Coded(List<String> dictionary, Integer... codes) {
      this(dictionary, Arrays.asList(codes));
    }
  }

  @AfterEach
  void nothingLeaks() {
    allocator.close();
  }

  private Path write(Layout layout, boolean ordered, Coded... batches) throws IOException {
    Path file = folder.resolve("written");
    var encoding = new DictionaryEncoding(7, ordered, BYTE);
    var schema = new Schema(List.of(new Field("size", new FieldType(true, BYTE, encoding), null)));
    try (var entries = new VarCharVector(optional("entries", TEXT), allocator);
        var root = VectorSchemaRoot.create(schema, allocator);
        var writer =
            InlayArrowWriter.create(
                new LocalOutputFile(file),
                schema,
                new MapDictionaryProvider(new Dictionary(entries, encoding)),
                WriteOptions.DEFAULT.withEmbedAll().withLayout(layout))) {
      for (Coded batch : batches) {
        entries.reset();
        root.allocateNew();
        for (int i = 0; i < batch.dictionary.size(); i++) {
          entries.setSafe(i, batch.dictionary.get(i).getBytes(UTF_8));
        }
        entries.setValueCount(batch.dictionary.size());
        for (int row = 0; row < batch.codes.size(); row++) {
          if (batch.codes.get(row) != null) {
            ((TinyIntVector) root.getVector(0)).setSafe(row, batch.codes.get(row));
          }
        }
        root.setRowCount(batch.codes.size());
        writer.write(root);
      }
      writer.finish();
    }
    return file;
  }

  private List<Coded> read(Path file, Layout layout, boolean ordered) throws IOException {
    return read(InlayArrowReader.builder(file).build(allocator), layout, ordered);
  }

  private static List<Coded> read(InlayArrowReader reader, Layout layout, boolean ordered)
      throws IOException {
    List<Coded> batches = new ArrayList<>();
    try (reader) {
      var codes = (TinyIntVector) reader.getVectorSchemaRoot().getVector(0);
      DictionaryEncoding encoding = codes.getField().getDictionary();
      assertThat(encoding.isOrdered()).isEqualTo(ordered);
      while (reader.loadNextBatch()) {
        var entries = reader.lookup(encoding.getId()).getVector();
        batches.add(
            new Coded(
                IntStream.range(0, entries.getValueCount())
                    .mapToObj(i -> entries.getObject(i).toString())
                    .toList(),
                IntStream.range(0, codes.getValueCount())
                    .mapToObj(row -> codes.isNull(row) ? null : Integer.valueOf(codes.get(row)))
                    .toList()));
      }
      assertThat(reader.stats().sandboxPages() > 0).isEqualTo(layout != Layout.STANDARD);
    }
    return batches;
  }

  @ParameterizedTest
  @EnumSource(Layout.class)
  void orderAndUnusedEntriesSurviveWritingReadingAndWritingAgain(Layout layout) throws IOException {
    var sizes = new Coded(SIZES, 3, 1, null, 2, 3);
    Path first = write(layout, true, sizes);
    Path second = folder.resolve("copied");

    try (var reader = InlayArrowReader.builder(first).build(allocator);
        var writer =
            InlayArrowWriter.create(
                new LocalOutputFile(second),
                reader.getVectorSchemaRoot().getSchema(),
                WriteOptions.DEFAULT.withEmbedAll().withLayout(layout))) {
      writer.writeAll(reader);
      writer.finish();
    }

    assertThat(read(first, layout, true)).containsExactly(sizes);
    assertThat(read(second, layout, true)).containsExactly(sizes);
  }

  @Test
  void aRowGroupEndsOnlyWhereTheOrderWouldBreak() throws IOException {
    var reversed = new Coded(List.of("large", "small"), 1, 0);
    Path file =
        write(
            Layout.COMPACT, true, new Coded(SIZES.subList(0, 2), 1), new Coded(SIZES, 3), reversed);

    assertThat(read(file, Layout.COMPACT, true)).containsExactly(new Coded(SIZES, 1, 3), reversed);
  }

  @Test
  void aRowGroupEndsBeforeItOutgrowsItsCodes() throws IOException {
    var first = new Coded(IntStream.range(0, 100).mapToObj(i -> "a" + i).toList(), 99);
    var second = new Coded(IntStream.range(0, 100).mapToObj(i -> "b" + i).toList(), 99);

    Path file = write(Layout.DUAL, false, first, second);

    assertThat(read(file, Layout.DUAL, false)).containsExactly(first, second);
    try (InlayFile written = InlayFile.open(file)) {
      assertThat(written.rowGroupCount()).isEqualTo(2);
    }
  }

  @Test
  void eachFileOfATableKeepsItsOwnDictionary() throws IOException {
    var first = new Coded(SIZES, 3, null);
    var second = new Coded(List.of("huge", "small"), 1);
    Path files = Files.createDirectory(folder.resolve("table"));
    Files.move(write(Layout.COMPACT, true, first), files.resolve("a.parquet"));
    Files.move(write(Layout.DUAL, true, second), files.resolve("b.parquet"));

    Table table = Table.open(files.toString());
    var reader = InlayArrowReader.of(table, table.scan(), TimeUnit.MICROSECOND, allocator);

    assertThat(read(reader, Layout.DUAL, true)).containsExactly(first, second);
  }

  @Test
  void aCategoricalCanBeReadAsItsValues() throws IOException {
    Path file = write(Layout.DUAL, true, new Coded(SIZES, 3));

    try (var reader = InlayArrowReader.builder(file).keepCategoricals(false).build(allocator)) {
      reader.loadNextBatch();
      assertThat(reader.getVectorSchemaRoot().getVector(0).getObject(0)).hasToString("large");
    }
  }
}
