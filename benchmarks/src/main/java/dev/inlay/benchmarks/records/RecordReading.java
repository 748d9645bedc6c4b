package dev.inlay.benchmarks.records;

import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.harness.Contest;
import dev.inlay.benchmarks.harness.Results;
import dev.inlay.benchmarks.harness.Target;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.hadoop.InlayParquetReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.avro.AvroReadSupport;
import org.apache.parquet.conf.HadoopParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.api.ReadSupport;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.io.LocalInputFile;
import org.jspecify.annotations.Nullable;

/**
 * Reads lineitem as records. Both libraries get one shared configuration, which is the stock
 * reader's best case: without it, most of its time on a small file goes to parsing Hadoop's XML.
 */
public final class RecordReading<T> {
  private final Configuration configuration = new Configuration();
  private final String task;
  private final Supplier<ReadSupport<T>> support;
  private final ToLongFunction<T> hash;

  /** Keeps the JIT from leaving out records that nothing looks at. */
  @SuppressWarnings("unused")
  private @Nullable T last;

  private RecordReading(String task, Supplier<ReadSupport<T>> support, ToLongFunction<T> hash) {
    this.task = task;
    this.support = support;
    this.hash = hash;
    configuration.setBoolean(AvroReadSupport.AVRO_COMPATIBILITY, false);
  }

  public static void run(Bench bench) throws Exception {
    new RecordReading<>("group", GroupReadSupport::new, RecordReading::hashOf).lineitem(bench, 1);
    new RecordReading<GenericRecord>(
            "avro", () -> new AvroReadSupport<>(GenericData.get()), GenericRecord::hashCode)
        .lineitem(bench, 1.5);
    new RecordReading<>("small", GroupReadSupport::new, RecordReading::hashOf).smallFiles(bench);
  }

  private void lineitem(Bench bench, double leastOnStandard) throws Exception {
    Results results =
        race(
            bench,
            "lineitem as " + task + " records",
            layout ->
                List.of(
                    layout == Layout.STANDARD
                        ? bench.data().lineitem()
                        : bench.data().lineitem(layout)));
    for (Layout layout : List.of(Layout.DUAL, Layout.COMPACT)) {
      bench
          .report()
          .target(
              name(layout) + ": times as fast as parquet-java",
              results.speedup(name(layout), stockName()),
              Target.atLeast(1.3));
    }
    bench
        .report()
        .target(
            name(Layout.STANDARD) + ": times as fast as parquet-java",
            results.speedup(name(Layout.STANDARD), stockName()),
            Target.atLeast(leastOnStandard));
  }

  private void smallFiles(Bench bench) throws Exception {
    Results results =
        race(bench, "Many files of 100 rows", layout -> SmallFiles.of(bench.data(), layout));
    for (Layout layout : Layout.values()) {
      bench
          .report()
          .target(
              name(layout) + ": time against parquet-java",
              1 / results.speedup(name(layout), stockName()),
              Target.atMost(layout == Layout.STANDARD ? 1.05 : 1.2));
    }
  }

  private Results race(Bench bench, String title, Inputs inputs) throws Exception {
    Contest contest = bench.contest(title);
    enter(contest, stockName(), true, () -> inputs.in(Layout.STANDARD));
    for (Layout layout : Layout.values()) {
      enter(contest, name(layout), false, () -> inputs.in(layout));
    }
    return bench.run(contest, stockName());
  }

  private void enter(Contest contest, String name, boolean stock, Callable<List<Path>> files) {
    contest.add(
        name, () -> read(files.call(), stock, hash), () -> read(files.call(), stock, record -> 1));
  }

  private long read(List<Path> files, boolean stock, ToLongFunction<T> digest) throws IOException {
    long sum = 0;
    for (Path file : files) {
      try (ParquetReader<T> reader = stock ? openStock(file) : openInlay(file)) {
        for (T record = reader.read(); record != null; record = reader.read()) {
          sum = 31 * sum + digest.applyAsLong(record);
          last = record;
        }
      }
    }
    return sum;
  }

  private ParquetReader<T> openStock(Path file) throws IOException {
    return new ParquetReader.Builder<T>(
        new LocalInputFile(file), new HadoopParquetConfiguration(configuration)) {
      @Override
      protected ReadSupport<T> getReadSupport() {
        return support.get();
      }
    }.build();
  }

  /** Strict, so that no fallback can stand in for the sandbox. */
  private ParquetReader<T> openInlay(Path file) throws IOException {
    return InlayParquetReader.builder(support.get(), new LocalInputFile(file))
        .withConf(configuration)
        .withStrict(true)
        .build();
  }

  private String stockName() {
    return task + "-stock";
  }

  private String name(Layout layout) {
    return task + "-" + layout.name().toLowerCase(Locale.ROOT);
  }

  private static long hashOf(Group row) {
    long sum = 0;
    for (int field = 0; field < row.getType().getFieldCount(); field++) {
      long value =
          switch (row.getType().getType(field).asPrimitiveType().getPrimitiveTypeName()) {
            case INT32 -> row.getInteger(field, 0);
            case INT64 -> row.getLong(field, 0);
            default -> row.getBinary(field, 0).hashCode();
          };
      sum = 31 * sum + value;
    }
    return sum;
  }

  private interface Inputs {
    List<Path> in(Layout layout) throws Exception;
  }
}
