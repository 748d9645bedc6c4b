package dev.inlay.parquet.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.api.ReadSupport;
import org.apache.parquet.io.InputFile;

/** Reads one file with the stock reader and with ours, and compares them record by record. */
record SideBySide<T>(InputFile file, Supplier<ReadSupport<T>> support, boolean comparesRowIndexes) {
  /** How many records both readers gave, and how ours got them. */
  record Outcome(long records, RecordCounters counters) {
    Outcome byScan() {
      assertThat(counters.stockRows()).as("rows left to parquet-java").isZero();
      assertThat(records == 0 || counters.standardPages() > 0).as("the scan ran").isTrue();
      return this;
    }

    Outcome byStock() {
      assertThat(counters.standardPages()).as("pages that the scan read").isZero();
      assertThat(counters.stockRows()).isGreaterThanOrEqualTo(records);
      return this;
    }

    Outcome byBoth() {
      assertThat(counters.standardPages()).as("pages that the scan read").isPositive();
      assertThat(counters.stockRows()).as("rows left to parquet-java").isPositive();
      return this;
    }
  }

  SideBySide(InputFile file, Supplier<ReadSupport<T>> support) {
    this(file, support, true);
  }

  /** Under an unbound filter, the stock reader's index counts only the rows that passed. */
  SideBySide<T> ignoringRowIndexes() {
    return new SideBySide<>(file, support, false);
  }

  ParquetReader.Builder<T> stock() {
    return new ParquetReader.Builder<T>(file, new PlainParquetConfiguration()) {
      @Override
      protected ReadSupport<T> getReadSupport() {
        return support.get();
      }
    }.withConf(Records.configuration());
  }

  InlayParquetReader.Builder<T> ours() {
    return InlayParquetReader.builder(support.get(), file).withConf(Records.configuration());
  }

  Outcome compare() throws IOException {
    return compare(reader -> {});
  }

  Outcome compare(Consumer<ParquetReader.Builder<?>> setting) throws IOException {
    return compare(setting, setting);
  }

  Outcome compare(
      Consumer<ParquetReader.Builder<?>> stockSetting,
      Consumer<ParquetReader.Builder<?>> ourSetting)
      throws IOException {
    ParquetReader.Builder<T> stockBuilder = stock();
    InlayParquetReader.Builder<T> ourBuilder = ours();
    stockSetting.accept(stockBuilder);
    ourSetting.accept(ourBuilder);
    try (ParquetReader<T> stock = stockBuilder.build();
        InlayParquetReader<T> ours = ourBuilder.build()) {
      for (long count = 0; ; count++) {
        T expected = stock.read();
        T found = ours.read();
        if (expected == null && found == null) {
          return new Outcome(count, ours.getCounters());
        }
        // Groups have no equals, and spelling Avro's records out takes longer than reading them.
        if (!Objects.equals(expected, found) && !spelled(expected).equals(spelled(found))) {
          assertThat(spelled(found)).as("record %d", count).isEqualTo(spelled(expected));
        }
        if (comparesRowIndexes && ours.getCurrentRowIndex() != stock.getCurrentRowIndex()) {
          assertThat(ours.getCurrentRowIndex())
              .as("record %d", count)
              .isEqualTo(stock.getCurrentRowIndex());
        }
      }
    }
  }

  private static String spelled(Object record) {
    return record == null ? "no record" : record.toString();
  }
}
