package dev.inlay.importers.root;

import static dev.inlay.importers.root.SampleValues.each;
import static dev.inlay.importers.root.WrappedTree.published;
import static dev.inlay.importers.root.WrappedTree.sample;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.inlay.pages.ColumnVector;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.foreign.ForeignColumn;
import dev.inlay.parquet.foreign.ForeignFile;
import dev.inlay.parquet.foreign.ForeignImporter;
import dev.inlay.parquet.foreign.ForeignTable;
import dev.inlay.parquet.foreign.WrapOptions;
import dev.inlay.parquet.foreign.WrapResult;
import dev.inlay.parquet.foreign.Wrapper;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import org.apache.parquet.io.LocalOutputFile;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The values are those that ROOT was given. CI also compares them with uproot's. */
class RootValuesTest {
  private static final int ENTRIES = 300;

  @TempDir Path folder;

  /** Ends row groups where the test says, and so inside baskets. */
  private record CutAt(List<Long> rows) implements ForeignImporter {
    @Override
    public String name() {
      return "root";
    }

    @Override
    public boolean recognizes(String fileName) {
      return true;
    }

    @Override
    public ForeignTable open(ForeignFile file, @Nullable String name) throws IOException {
      ForeignTable table = new RootImporter().open(file, name);
      return new ForeignTable() {
        @Override
        public List<ForeignColumn> columns() {
          return table.columns();
        }

        @Override
        public List<Long> rowGroupRows(List<ForeignColumn> chosen) {
          return rows;
        }
      };
    }
  }

  @ParameterizedTest
  @CsvSource({
    "leaves.root, plain, 300",
    "leaves.root, saved, 300",
    "leaves.root, without_offsets, 300",
    "leaves.root, saved_without_offsets, 300",
    "objects.root, objects, 300",
    "stored.root, objects, 20",
    "stored.root, without_offsets, 20",
    "stored.root, saved, 50"
  })
  void everyShapeIsReadInAnyBatchesAndRowGroups(String name, String tree, int entries)
      throws IOException {
    var formulas = tree.equals("objects") ? SampleValues.objects() : SampleValues.leaves();
    long[] all = LongStream.range(0, entries).toArray();
    WrappedTree whole = WrappedTree.of(folder, sample(name), tree);
    for (int batchRows : new int[] {1, 7, 4096}) {
      assertRows(whole.read(scan -> scan.batchRows(batchRows)), formulas, all);
    }
    long[] some = new Random(entries).longs(9, 0, entries).sorted().distinct().toArray();
    assertRows(whole.read(scan -> scan.batchRows(2).rows(some)), formulas, some);

    long third = entries / 3;
    var importer = new CutAt(List.of(1L, third, 2L, entries - third - 3));
    WrappedTree cut =
        WrappedTree.of(importer, whole.original(), WrapOptions.DEFAULT.withTable(tree));
    assertRows(cut.read(), formulas, all);
  }

  private static void assertRows(
      Map<String, List<Object>> found, Map<String, IntFunction<Object>> formulas, long[] rows) {
    formulas.forEach(
        (leaf, formula) ->
            assertThat(found.get(leaf))
                .as(leaf)
                .isEqualTo(each(rows.length, i -> formula.apply((int) rows[i]))));
  }

  @Test
  void aDoubleInARangeOfPiIsWithinOneStep() throws IOException {
    var found = WrappedTree.of(folder, sample("objects.root"), null, "ranged").read();
    List<Object> values = Objects.requireNonNull(found.get("ranged"));
    for (int i = 0; i < ENTRIES; i++) {
      assertThat((Double) values.get(i)).isCloseTo(i / 50.0, within(Math.PI / 4095));
    }
  }

  @ParameterizedTest
  @CsvSource({"flat, 2200000, 2200000, 2", "lists, 1000, 4500000, 80"})
  void aBasketOfSeveralBlocksIsReadAcrossThem(String tree, int rows, int values, long mostPages)
      throws IOException {
    WrappedTree wrapped = WrappedTree.of(folder, sample("blocks.root"), tree);
    int row = -1;
    int matching = 0;
    try (InlayFile file = InlayFile.open(wrapped.sidecar());
        Scan scan = file.scan().build()) {
      for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
        ColumnVector x = batch.column(0);
        for (int slot = 0; slot < x.size(); slot++) {
          row += x.repetitionLevel(slot) == 0 ? 1 : 0;
          int expected = tree.equals("flat") ? row % 101 : row;
          matching += !x.isNull(slot) && x.getLong(slot) == expected ? 1 : 0;
        }
      }
      assertThat(scan.stats().sandboxPages()).isBetween(2L, mostPages);
    }
    assertThat(row + 1).isEqualTo(rows);
    assertThat(matching).isEqualTo(values);
  }

  @Test
  @Tag("heavy")
  void recordsMayLiePastFourGigabytes() throws IOException {
    byte[] parts = sample("far.bin");
    Path sparse = folder.resolve("far.root");
    try (var out = new RandomAccessFile(sparse.toFile(), "rw")) {
      out.write(parts, 0, 1000);
      out.seek(4_300_000_000L);
      out.write(parts, 1000, parts.length - 1000);
    }
    var output = new LocalOutputFile(folder.resolve("far.root.parquet"));
    WrapResult result =
        Wrapper.wrap(
            new RootImporter(),
            new GappedFile(parts, 1000, 4_300_000_000L),
            output,
            WrapOptions.DEFAULT.withBeside(true));
    assertThat(new WrappedTree(sparse, folder.resolve("far.root.parquet"), result).read())
        .isEqualTo(Map.of("x", each(1000, i -> i)));
  }

  @Test
  void theOldestCompressionIsRead() throws IOException {
    assertThat(WrappedTree.of(folder, sample("old.root"), null).read())
        .isEqualTo(Map.of("x", each(1000, i -> i)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"lz4", "zstd", "lzma"})
  void everyCodecGivesTheSameEvents(String codec) throws IOException {
    var zlib = WrappedTree.of(folder, published("uproot-HZZ-zlib.root"), null).read();
    var other = WrappedTree.of(folder, published("uproot-HZZ-" + codec + ".root"), null).read();
    assertThat(zlib.get("Muon_Px")).hasSize(2421);
    assertThat(other).isEqualTo(zlib);
  }

  @Test
  void everyCollectionOfNanoAodHasTheLengthsThatItsCounterGives() throws IOException {
    var events =
        WrappedTree.of(folder, published("nanoAOD_2015_CMS_Open_Data_ttbar.root"), null).read();
    assertThat(events).hasSize(947);
    int lists = 0;
    for (var branch : events.entrySet()) {
      List<Object> rows = branch.getValue();
      if (rows.get(0) instanceof List) {
        assertThat(each(200, i -> (long) ((List<?>) rows.get(i)).size()))
            .as(branch.getKey())
            .isEqualTo(events.get("n" + branch.getKey().replaceFirst("_.*", "")));
        lists++;
      }
    }
    assertThat(lists).isGreaterThan(300);
  }
}
