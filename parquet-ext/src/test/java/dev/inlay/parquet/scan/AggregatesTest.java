package dev.inlay.parquet.scan;

import static dev.inlay.parquet.scan.Scans.column;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.ValueOrder;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.testing.MemoryFile;
import dev.inlay.parquet.testing.RandomTables;
import dev.inlay.parquet.testing.Stock;
import dev.inlay.parquet.testing.Table;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;

class AggregatesTest {
  @Test
  void exactStatisticsAnswerWithoutARead() throws IOException {
    Table table = Scans.events(9000);
    var input = new WatchedFile(Scans.write(table, Scans.options(Layout.COMPACT, 3000, 1000)), 0);
    try (InlayFile file = InlayFile.open(input)) {
      input.failure = new IOException("nothing may be read");
      assertThat(file.min(column(file, "id")).getLong(0)).isZero();
      assertThat(file.max(column(file, "id")).getLong(0)).isEqualTo(8999);
      assertThat(file.max(column(file, "colour")).getBytes(0)).isEqualTo(Scans.text("red"));
      assertThat(file.count(column(file, "colour"))).isEqualTo(9000);
      assertThat(file.nullCount(column(file, "colour"))).isZero();
    }
  }

  @Test
  void shortenedOrMissingStatisticsGiveTheSameAnswersByScanning() throws IOException {
    for (int seed = 0; seed < 12; seed++) {
      var random = new Random(seed * 7919L);
      var schema = seed < 6 ? RandomTables.everyType() : RandomTables.schema(random);
      Table table = RandomTables.table(schema, 200, random);
      ParquetProperties properties =
          ParquetProperties.builder()
              .withStatisticsTruncateLength(2)
              .withStatisticsEnabled(seed % 3 > 0)
              .build();
      List<Table> groups = List.of(table.rows(0, 3), table.rows(3, 200));
      check(Stock.write(groups, properties, CompressionCodecName.UNCOMPRESSED), table);
      check(Scans.write(table, Scans.options(Layout.COMPACT, 150, 50)), table);
    }
  }

  private static void check(MemoryFile input, Table table) throws IOException {
    try (InlayFile file = InlayFile.open(input)) {
      for (Column column : file.schema().columns()) {
        ColumnVector all = table.columns().get(column.index());
        ColumnVector values = all.withoutNulls();
        assertThat(file.count(column)).isEqualTo(values.size());
        assertThat(file.nullCount(column)).isEqualTo(all.nullCount());
        ValueOrder order = column.order();
        if (order == null || values.size() == 0) {
          assertThat(order == null || file.min(column) == null).isTrue();
          continue;
        }
        Comparator<byte[]> nanLast =
            (left, right) ->
                isNan(order, left) || isNan(order, right)
                    ? Boolean.compare(isNan(order, left), isNan(order, right))
                    : order.compare(left, right);
        List<byte[]> sorted =
            IntStream.range(0, values.size()).mapToObj(values::getBytes).sorted(nanLast).toList();
        assertThat(nanLast.compare(file.min(column).getBytes(0), sorted.get(0))).isZero();
        assertThat(nanLast.compare(file.max(column).getBytes(0), sorted.get(sorted.size() - 1)))
            .isZero();
      }
    }
  }

  private static boolean isNan(ValueOrder order, byte[] value) {
    if (order != ValueOrder.FLOAT) {
      return false;
    }
    long bits = ValueOrder.SIGNED.key(value, 0, value.length);
    return switch (value.length) {
      case 2 -> (bits & 0x7fff) > 0x7c00;
      case 4 -> Float.isNaN(Float.intBitsToFloat((int) bits));
      default -> Double.isNaN(Double.longBitsToDouble(bits));
    };
  }
}
