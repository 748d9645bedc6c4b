package dev.inlay.parquet.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.parquet.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.filter.PagedRecordFilter;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.MessageType;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random schemas, page sizes, projections and predicates, against the stock writer and reader. */
class StockEquivalenceTest {
  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("inlay.seeds", 24));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void convertersGetTheCallsThatTheStockReaderMakes(int seed) throws IOException {
    var random = new Random(seed * 7919L);
    var generator = new RandomRecords(random);
    MessageType schema = generator.schema();
    List<Group> records = generator.records(schema, 1 + random.nextInt(600));
    Layout layout =
        List.of(Layout.DUAL, Layout.COMPACT, Layout.COMPACT, Layout.STANDARD).get(seed % 4);
    Path stock = folder.resolve("stock");
    Path ours = folder.resolve("ours");
    Records.write(Records.stockWriter(stock).withType(schema), records);
    Records.write(
        Records.writer(ours, layout)
            .withType(schema)
            .withValidation(random.nextBoolean())
            .withWriterVersion(List.of(WriterVersion.values()).get(random.nextInt(2)))
            .withBloomFilterEnabled(layout != Layout.STANDARD && random.nextBoolean())
            .withMaxBloomFilterBytes(1024)
            .withPageRowCountLimit(10 + random.nextInt(150))
            .withRowGroupRowCountLimit(150 + random.nextInt(400)),
        records);

    List<String> all = Records.read(Records.stockReader(stock, trace(null, random)));
    if (layout != Layout.COMPACT) {
      assertThat(Records.read(Records.stockReader(ours, trace(null, random)))).isEqualTo(all);
    }
    assertThat(Records.readByScan(Records.reader(ours, trace(null, random)), layout))
        .isEqualTo(all);
    for (int round = 0; round < 4; round++) {
      MessageType projection = generator.projection(schema);
      assertThat(numbered(Records.reader(ours, trace(projection, random))))
          .as("%s", projection)
          .isEqualTo(numbered(Records.stockReader(stock, trace(projection, random))));
    }
    var predicates = new RandomPredicates(random, generator, schema.getColumns());
    for (int round = 0; round < 12; round++) {
      FilterPredicate predicate = predicates.next();
      // For a standard file the reference is parquet-java as it is set by default.
      ParquetReader.Builder<String> reference =
          layout == Layout.STANDARD
              ? Records.stockReader(ours, trace(null, random))
              : Records.pruning(Records.stockReader(stock, trace(null, random)), 0);
      FilterCompat.Filter filter = FilterCompat.get(predicate);
      assertThat(numbered(Records.reader(ours, trace(null, random)).withFilter(filter)))
          .as("%s on %s", predicate, schema)
          .isEqualTo(
              numbered(
                  Records.pruning(
                      Records.reader(ours, trace(null, random)).withFilter(filter), round)))
          .isEqualTo(numbered(reference.withFilter(filter)));
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void standardFilesGiveTheStockRecordsUnderAnySettings(int seed) throws IOException {
    var random = new Random(seed * 104_729L);
    var generator = new RandomRecords(random);
    MessageType schema = generator.schema();
    Path path = folder.resolve("file");
    Records.write(
        Records.stockWriter(path)
            .withType(schema)
            .withWriterVersion(List.of(WriterVersion.values()).get(random.nextInt(2)))
            .withDictionaryEncoding(random.nextInt(4) > 0)
            .withDictionaryPageSize(64 << random.nextInt(8))
            .withByteStreamSplitEncoding(random.nextBoolean())
            .withPageRowCountLimit(10 + random.nextInt(150))
            .withRowGroupRowCountLimit(150 + random.nextInt(400)),
        generator.records(schema, 1 + random.nextInt(600)));
    // The scan refuses a wrong checksum, which parquet-java does not look at.
    InputFile sound = new LocalInputFile(path);
    InputFile refused = WrongChecksum.in(Files.readAllBytes(path), random);
    var predicates = new RandomPredicates(random, generator, schema.getColumns());
    for (int round = 0; round < 16; round++) {
      MessageType projection = round % 4 == 3 ? generator.projection(schema) : null;
      FilterCompat.Filter filter =
          switch (round % 8) {
            case 0 -> FilterCompat.NOOP;
            case 1 -> FilterCompat.get(PagedRecordFilter.page(random.nextInt(99), 200));
            default -> FilterCompat.get(predicates.next());
          };
      int pruning = random.nextBoolean() ? -1 : random.nextInt();
      boolean testsRecords = round % 8 != 6;
      long start = random.nextInt(4) == 0 ? random.nextLong(sound.getLength()) : 0;
      boolean codes = random.nextBoolean();
      Consumer<ParquetReader.Builder<?>> setting =
          reader ->
              Records.pruning(reader, pruning)
                  .withFilter(filter)
                  .useRecordFilter(testsRecords)
                  .withFileRange(start, Long.MAX_VALUE);
      boolean numbers = round % 8 != 1;
      SideBySide.Outcome outcome =
          new SideBySide<>(sound, () -> new TraceReadSupport(projection, codes), numbers)
              .compare(setting);
      if (!testsRecords) {
        outcome.byStock();
      } else if (projection == null) {
        outcome.byScan();
      }
      SideBySide.Outcome handedOver =
          new SideBySide<>(refused, () -> new TraceReadSupport(projection, codes), numbers)
              .compare(setting);
      if (round % 8 < 2 && start == 0) {
        assertThat(handedOver.counters().stockRows()).isPositive();
      }
    }
  }

  private static TraceReadSupport trace(MessageType projection, Random random) {
    return new TraceReadSupport(projection, random.nextBoolean());
  }

  private static List<String> numbered(ParquetReader.Builder<String> builder) throws IOException {
    List<String> records = new ArrayList<>();
    try (ParquetReader<String> reader = builder.build()) {
      for (String record = reader.read(); record != null; record = reader.read()) {
        records.add(reader.getCurrentRowIndex() + ": " + record);
      }
    }
    return records;
  }
}
