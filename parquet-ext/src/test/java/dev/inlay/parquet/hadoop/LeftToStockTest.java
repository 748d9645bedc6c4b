package dev.inlay.parquet.hadoop;

import static org.apache.parquet.filter2.predicate.FilterApi.eq;
import static org.apache.parquet.filter2.predicate.FilterApi.gt;
import static org.apache.parquet.filter2.predicate.FilterApi.intColumn;
import static org.apache.parquet.filter2.predicate.FilterApi.longColumn;
import static org.apache.parquet.filter2.predicate.FilterApi.notEq;
import static org.apache.parquet.schema.MessageTypeParser.parseMessageType;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.pages.InlayException;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.testing.Jvm;
import dev.inlay.parquet.testing.MemoryFile;
import dev.inlay.parquet.testing.SharedData;
import dev.inlay.parquet.testing.Stock;
import dev.inlay.parquet.testing.Table;
import dev.inlay.parquet.testing.Tails;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.parquet.bytes.DirectByteBufferAllocator;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.filter.ColumnPredicates;
import org.apache.parquet.filter.ColumnRecordFilter;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.api.InitContext;
import org.apache.parquet.hadoop.api.ReadSupport;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where the record reader leaves a standard file, or the rest of one, to parquet-java. */
class LeftToStockTest {
  private static final int ROWS = 900;

  private static byte[] orders;

  @BeforeAll
  static void writeOrders(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("orders");
    Records.write(
        Records.stockWriter(file)
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .withPageRowCountLimit(100)
            .withRowGroupRowCountLimit(300),
        Records.orders(ROWS));
    orders = Files.readAllBytes(file);
  }

  private static SideBySide<Group> groups(InputFile file) {
    return new SideBySide<>(file, GroupReadSupport::new);
  }

  /** The scan stops at row 500, in the second row group. */
  private static MemoryFile wrongChecksum() throws IOException {
    return WrongChecksum.in(orders, 1, 0, 2);
  }

  @Test
  void itGoesOnFromTheRowThatTheScanRefused() throws IOException {
    assertThat(groups(wrongChecksum()).compare().byBoth().counters().stockRows()).isEqualTo(400);
    groups(wrongChecksum())
        .compare(reader -> reader.withFilter(FilterCompat.get(gt(longColumn("id"), 450L))))
        .byBoth();
  }

  @Test
  void positionsAndTheReadSupportCarryOver() throws IOException {
    var starts = new AtomicInteger();
    var support =
        new GroupReadSupport() {
          @Override
          public ReadContext init(InitContext context) {
            starts.incrementAndGet();
            return super.init(context);
          }
        };
    var oneCity = ColumnRecordFilter.column("city", ColumnPredicates.equalTo("city-3"));
    List<Long> ids = new ArrayList<>();
    try (ParquetReader<Group> reader =
        InlayParquetReader.builder(support, wrongChecksum())
            .withFilter(FilterCompat.get(oneCity))
            .build()) {
      for (Group order = reader.read(); order != null; order = reader.read()) {
        long id = order.getLong("id", 0);
        assertThat(reader.getCurrentRowIndex()).isEqualTo(id);
        assertThat(reader.getCurrentRowGroupIndex()).isEqualTo(id / 300);
        ids.add(id);
      }
    }
    assertThat(ids)
        .isEqualTo(Records.ids(Records.orders(ROWS)).stream().filter(id -> id % 7 == 3).toList());
    assertThat(starts).hasValue(1);
  }

  @Test
  void wrongChecksumIsAnErrorOnlyWhenAskedFor() throws IOException {
    var checking = groups(wrongChecksum()).ours().usePageChecksumVerification();
    assertThatThrownBy(() -> Records.read(checking)).hasMessageContaining("checksum");
    groups(new MemoryFile(orders)).compare(reader -> reader.usePageChecksumVerification()).byScan();
  }

  @ParameterizedTest
  @ValueSource(strings = {"datapage_v1", "rle-dict-uncompressed"})
  void otherWritersWrongChecksumsAreReadToo(String name) throws IOException {
    Path file = SharedData.path("parquet-testing/" + name + "-corrupt-checksum.parquet");
    assertThat(groups(new LocalInputFile(file)).compare().counters().stockRows()).isPositive();
  }

  @Test
  void codecFactoryIsUsed() throws IOException {
    var asked = new AtomicInteger();
    var factory =
        new CodecFactory(Records.configuration(), 0) {
          @Override
          @SuppressWarnings("deprecation") // The stock method returns the deprecated class.
          public BytesDecompressor getDecompressor(CompressionCodecName name) {
            asked.incrementAndGet();
            return super.getDecompressor(name);
          }
        };
    groups(new MemoryFile(orders))
        .compare(stock -> {}, ours -> ours.withCodecFactory(factory))
        .byStock();
    assertThat(asked).hasPositiveValue();
  }

  @Test
  void allocatorChangesNothing() throws IOException {
    var direct = new DirectByteBufferAllocator();
    groups(new MemoryFile(orders)).compare(reader -> reader.withAllocator(direct)).byScan();
    groups(wrongChecksum()).compare(reader -> reader.withAllocator(direct)).byBoth();
  }

  @Test
  void rowsThatOnlyPruningChoosesAreTheStockReaders() throws IOException {
    SideBySide<Group> readers = groups(new MemoryFile(orders));
    FilterCompat.Filter one = FilterCompat.get(eq(longColumn("id"), 450L));
    assertThat(
            readers
                .compare(reader -> reader.withFilter(one).useRecordFilter(false))
                .byStock()
                .records())
        .isEqualTo(100);
    for (String fields : List.of("optional double price;", "")) {
      readers
          .compare(
              reader ->
                  reader
                      .set(ReadSupport.PARQUET_READ_SCHEMA, "message order {" + fields + "}")
                      .withFilter(FilterCompat.get(notEq(longColumn("id"), 450L))))
          .byStock();
    }
    FilterCompat.Filter absent = FilterCompat.get(notEq(intColumn("absent"), 1));
    assertThat(readers.compare(reader -> reader.withFilter(absent)).byScan().records())
        .isEqualTo(ROWS);
  }

  @Test
  void chunksInAnotherOrderThanTheSchemaKeepTheirColumns() throws IOException {
    Table table =
        Table.of(
            "required int64 a; required int64 b;",
            columns -> {
              columns.get(0).addLong(0, 1);
              columns.get(1).addLong(0, 2);
            });
    MemoryFile swapped =
        Tails.withFooter(
            Stock.write(table), footer -> Collections.reverse(footer.row_groups.get(0).columns));
    assertThat(groups(swapped).compare().byStock().records()).isOne();
  }

  @Test
  void chunksWithMoreRowsThanTheirRowGroupAreCutShort() throws IOException {
    MemoryFile file =
        Tails.withFooter(new MemoryFile(orders), footer -> footer.row_groups.get(1).num_rows = 250);
    assertThat(groups(file).compare().byBoth().records()).isEqualTo(ROWS - 50);
  }

  @Test
  void chunksThatNameTheirOwnFileAreRead() throws IOException {
    MemoryFile file =
        Tails.withFooter(
            new MemoryFile(orders),
            footer ->
                footer
                    .row_groups
                    .get(2)
                    .columns
                    .forEach(chunk -> chunk.setFile_path("memory.parquet")));
    groups(file).compare().byBoth();
  }

  @Test
  void leavesThatDisagreeOnTheirGroupKeepTheirValues() throws IOException {
    Table table =
        Table.of(
            "optional group g { optional int64 a; optional int64 b; }",
            columns -> {
              columns.get(0).addNull(0, 0);
              columns.get(1).addLong(0, 1);
              columns.get(0).addLong(0, 2);
              columns.get(1).addNull(0, 0);
            });
    new SideBySide<>(Stock.write(table), () -> new TraceReadSupport(null, false))
        .compare()
        .byScan();
  }

  @Test
  void schemaTooDeepForTheScanIsRead(@TempDir Path folder) throws IOException {
    int depth = 600;
    MessageType schema =
        parseMessageType(
            "message m {"
                + "required group g {".repeat(depth)
                + "required int32 a;"
                + "}".repeat(depth + 1));
    Group record = new SimpleGroup(schema);
    Group inner = record;
    for (int level = 0; level < depth; level++) {
      inner = inner.addGroup(0);
    }
    inner.add(0, 7);
    Path file = folder.resolve("deep");
    Records.write(Records.stockWriter(file).withType(schema), List.of(record));

    assertThatThrownBy(() -> InlayFile.open(file).close()).isInstanceOf(InlayException.class);
    assertThat(groups(new LocalInputFile(file)).compare().byStock().records()).isOne();
  }

  @Test
  void nullsThatTheScanFindsTooCostlyAreRead(@TempDir Path folder) throws IOException {
    MessageType schema =
        parseMessageType("message m { optional fixed_len_byte_array(1000000) a; }");
    Path file = folder.resolve("nulls");
    Records.write(
        Records.stockWriter(file).withType(schema),
        Collections.nCopies(20_000, (Group) new SimpleGroup(schema)));
    assertThat(groups(new LocalInputFile(file)).compare().byBoth().records()).isEqualTo(20_000);
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 30, 52})
  void valueThatIsLargeForTheHeapIsRead(int megabytes, @TempDir Path folder) throws Exception {
    MessageType schema = parseMessageType("message m { required binary blob; }");
    List<Group> records = new ArrayList<>();
    for (int size : new int[] {1, megabytes << 20, 2}) {
      records.add(
          new SimpleGroup(schema).append("blob", Binary.fromConstantByteArray(new byte[size])));
    }
    Path file = folder.resolve("large");
    Records.write(
        Records.stockWriter(file)
            .withType(schema)
            .withDictionaryEncoding(false)
            .withStatisticsEnabled(false)
            .withCompressionCodec(CompressionCodecName.ZSTD)
            .withRowGroupRowCountLimit(1),
        records);
    assertThat(Jvm.runPastOutOfMemory(128, Lengths.class, file.toString()))
        .contains("[1, " + (megabytes << 20) + ", 2], 2 by parquet-java");
  }

  /** Runs in a JVM of its own, for the sake of the heap limit. */
  static final class Lengths {
    private Lengths() {}

    public static void main(String[] arguments) throws IOException {
      InlayParquetReader<Group> reader = Records.reader(Path.of(arguments[0])).build();
      List<Integer> lengths =
          Records.drain(reader).stream().map(row -> row.getBinary(0, 0).length()).toList();
      System.out.println(lengths + ", " + reader.getCounters().stockRows() + " by parquet-java");
    }
  }
}
