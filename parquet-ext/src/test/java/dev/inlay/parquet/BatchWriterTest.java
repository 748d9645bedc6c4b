package dev.inlay.parquet;

import static dev.inlay.parquet.testing.Tables.COMPACT;
import static dev.inlay.parquet.testing.Tables.DUAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.DecoderException;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.testing.InvertedEncoding;
import dev.inlay.parquet.testing.MemoryFile;
import dev.inlay.parquet.testing.RandomTables;
import dev.inlay.parquet.testing.Stock;
import dev.inlay.parquet.testing.Table;
import dev.inlay.parquet.testing.Tables;
import dev.inlay.parquet.testing.Tails;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.parquet.VersionParser;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.io.LocalOutputFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BatchWriterTest {
  private static final Table NUMBERS = numbers(1000);

  private static Table numbers(int rows) {
    return Table.of(
        "required int32 n;",
        leaves -> new Random(1).ints(rows).forEach(n -> leaves.get(0).addInt(0, n)));
  }

  @ParameterizedTest
  @EnumSource
  void randomTablesReadBackAndVerify(Layout layout) throws IOException {
    for (int seed = 0; seed < 30; seed++) {
      var random = new Random(seed);
      var schema = seed % 5 == 0 ? RandomTables.everyType() : RandomTables.schema(random);
      Table table = RandomTables.table(schema, 1 + random.nextInt(700), random);

      MemoryFile file =
          Tables.write(
              table,
              DUAL.withLayout(layout).withRowGroupRows(400).withPageRows(50 + random.nextInt(300)));

      Tables.read(file).assertSameAs(table);
      assertThat(Tables.describe(file).layout()).isEqualTo(layout);
      VerifyReport report = Tables.verify(file);
      assertThat(report.problems()).as("seed %d", seed).isEmpty();
      assertThat(report.sandboxPages() > 0).isEqualTo(layout != Layout.STANDARD);
      assertThat(report.standardPages() > 0).isEqualTo(layout != Layout.COMPACT);
    }
  }

  @Test
  void theThreadCountDoesNotChangeTheFile() throws IOException {
    Table table = RandomTables.table(RandomTables.everyType(), 40_000, new Random(2));
    WriteOptions options = DUAL.withRowGroupBytes(1 << 19).withBloomFilter("c3");
    MemoryFile stock = Stock.write(table);

    MemoryFile written = Tables.write(table, options.withThreads(1));

    assertThat(Tails.footer(written).row_groups).hasSizeGreaterThan(1);
    assertThat(Tables.write(table, options.withThreads(5)).bytes()).isEqualTo(written.bytes());
    assertThat(Tables.convert(stock, DUAL.withThreads(5)).bytes())
        .isEqualTo(Tables.convert(stock, DUAL.withThreads(1)).bytes());
  }

  @Test
  void batchesMayReuseTheirBuffersAndTheirSizeDoesNotMatter() throws IOException {
    Table table = RandomTables.table(RandomTables.everyType(), 20_000, new Random(4));
    var file = new MemoryFile();
    List<VectorBuilder> reused = Table.builders(table.schema());
    try (var writer = BatchWriter.create(file, table.schema(), DUAL)) {
      for (int row = 0; row < table.rowCount(); row += 500) {
        for (int i = 0; i < reused.size(); i++) {
          reused.get(i).clear();
          reused.get(i).addSlots(table.columns().get(i), row, row + 500);
        }
        writer.write(reused.stream().map(VectorBuilder::view).toList());
      }
      writer.finish();
    }

    assertThat(file.bytes()).isEqualTo(Tables.write(table, DUAL).bytes());
    Stock.read(file).assertSameAs(table);
  }

  @Test
  void rowGroupsEndAtTheRowLimitAndOnRequest() throws IOException {
    try (var writer =
        BatchWriter.create(new MemoryFile(), NUMBERS.schema(), DUAL.withRowGroupRows(400))) {
      writer.write(NUMBERS.columns());
      writer.endRowGroup();
      writer.endRowGroup();
      writer.write(NUMBERS.rows(0, 7).columns());

      assertThat(writer.finish().row_groups)
          .map(RowGroup::getNum_rows)
          .containsExactly(400L, 400L, 200L, 7L);
    }
  }

  @Test
  void dataSizeCountsBothCopies() throws IOException {
    Table table = numbers(500_000);
    var file = new MemoryFile();
    try (var writer = BatchWriter.create(file, table.schema(), DUAL)) {
      writer.write(table.columns());
      long estimate = writer.dataSize();
      writer.finish();

      assertThat(estimate / (double) file.getLength()).isBetween(0.9, 1.1);
      assertThat(writer.dataSize()).isEqualTo(file.getLength()).isGreaterThan(4_000_000);
    }
  }

  @Test
  void theFooterNamesThisVersionAndHoldsOnlyTheCallersKeys() throws Exception {
    var file = new MemoryFile();
    try (var writer =
        BatchWriter.create(file, NUMBERS.schema(), DUAL.withMetadata(Map.of("a", "1", "b", "2")))) {
      writer.finish(Map.of("b", "3"));
    }

    var footer = Stock.footer(file).getFileMetaData();
    assertThat(footer.getKeyValueMetaData()).isEqualTo(Map.of("a", "1", "b", "3"));
    assertThat(Files.readString(Path.of(System.getProperty("inlay.root"), "pom.xml")))
        .containsPattern(
            "inlay-parent</artifactId>\\s*<version>"
                + VersionParser.parse(footer.getCreatedBy()).version);
    assertThat(Tables.read(file).rowCount()).isZero();
  }

  @Test
  void anExceptionInsideTryWithResourcesLeavesNoFooter() {
    var file = new MemoryFile();

    assertThatThrownBy(
            () -> {
              try (var writer =
                  BatchWriter.create(file, NUMBERS.schema(), DUAL.withRowGroupRows(100))) {
                writer.write(NUMBERS.columns());
                throw new IllegalStateException("the source failed");
              }
            })
        .hasMessage("the source failed");

    assertThat(file.getLength()).isGreaterThan(4000);
    assertThatThrownBy(() -> Tables.read(file)).isInstanceOf(CorruptDataException.class);
    assertThatThrownBy(() -> Stock.read(file)).isInstanceOf(RuntimeException.class);
  }

  @Test
  void anEncoderThatLosesValuesFailsTheWriteForGood() throws IOException {
    WriteOptions options = InvertedEncoding.BROKEN_ENCODER.on("n", COMPACT);
    try (var writer = BatchWriter.create(new MemoryFile(), NUMBERS.schema(), options)) {
      writer.write(NUMBERS.columns());

      assertThatThrownBy(writer::endRowGroup)
          .isInstanceOf(DecoderException.class)
          .hasMessageContaining("row group 0, column n");
      assertThatThrownBy(writer::finish).isInstanceOf(IllegalStateException.class);
    }
  }

  @Test
  void anInterruptStopsTheWriteAndStaysSet() {
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> Tables.write(NUMBERS, DUAL))
          .isInstanceOf(InterruptedIOException.class);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void badOptionsAreRefusedBeforeTheFileExists(@TempDir Path folder) {
    var output = new LocalOutputFile(folder.resolve("out.parquet"));

    assertThatThrownBy(
            () -> BatchWriter.create(output, NUMBERS.schema(), DUAL.withEncoding("n", "fsst")))
        .hasMessageContainingAll("column n", "fsst", "bitpack", "standard");
    assertThatThrownBy(
            () -> BatchWriter.create(output, NUMBERS.schema(), DUAL.withBloomFilter("m")))
        .hasMessage("no column is named m; the columns are n");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void vectorsThatDoNotFitAreRefusedAndNothingIsLost() throws IOException {
    Table table = RandomTables.table(RandomTables.everyType(), 10, new Random(5));
    var uneven = new ArrayList<>(table.columns());
    uneven.set(1, table.rows(0, 9).columns().get(1));
    var file = new MemoryFile();
    try (var writer = BatchWriter.create(file, table.schema(), COMPACT)) {
      assertThatThrownBy(() -> writer.write(NUMBERS.columns())).hasMessageContaining("13 columns");
      assertThatThrownBy(() -> writer.write(uneven))
          .hasMessage("column c1 has 9 rows, but c0 has 10");
      writer.write(table.columns());
      writer.finish();
    }

    Tables.read(file).assertSameAs(table);
  }

  @Test
  void aModuleIsInItsFirstChunkAndInLargeOnes() throws IOException {
    Table table = numbers(10_010);
    var file = new MemoryFile();
    try (var writer =
        BatchWriter.create(file, table.schema(), InvertedEncoding.SOUND.on("n", COMPACT))) {
      for (Table rowGroup : List.of(table.rows(0, 5), table.rows(5, 10), table.rows(10, 10_010))) {
        writer.write(rowGroup.columns());
        writer.endRowGroup();
      }
      writer.finish();
    }

    assertThat(Tables.describe(file).rowGroups())
        .map(group -> group.columns().get(0).embedded().holdsModule())
        .containsExactly(true, false, true);
    Tables.read(Tails.withFooter(file, unchanged -> {})).assertSameAs(table);
  }
}
