package dev.inlay.parquet.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.parquet.Layout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.hadoop.ParquetReader;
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
    if (layout != Layout.STANDARD) {
      assertThat(Records.readInSandbox(Records.reader(ours, trace(null, random)))).isEqualTo(all);
    }
    for (int round = 0; round < 4; round++) {
      MessageType projection = generator.projection(schema);
      assertThat(numbered(Records.reader(ours, trace(projection, random))))
          .as("%s", projection)
          .isEqualTo(numbered(Records.stockReader(stock, trace(projection, random))));
    }
    var predicates = new RandomPredicates(random, generator, schema.getColumns());
    for (int round = 0; round < 12; round++) {
      FilterPredicate predicate = predicates.next();
      // A standard file is pruned by parquet-java, so there its own pruning is the reference.
      ParquetReader.Builder<String> reference =
          layout == Layout.STANDARD
              ? Records.stockReader(ours, trace(null, random))
              : withoutPruning(Records.stockReader(stock, trace(null, random)));
      FilterCompat.Filter filter = FilterCompat.get(predicate);
      assertThat(numbered(Records.reader(ours, trace(null, random)).withFilter(filter)))
          .as("%s on %s", predicate, schema)
          .isEqualTo(numbered(reference.withFilter(filter)));
    }
  }

  private static TraceReadSupport trace(MessageType projection, Random random) {
    return new TraceReadSupport(projection, random.nextBoolean());
  }

  private static ParquetReader.Builder<String> withoutPruning(
      ParquetReader.Builder<String> reader) {
    return reader
        .useStatsFilter(false)
        .useDictionaryFilter(false)
        .useBloomFilter(false)
        .useColumnIndexFilter(false);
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
