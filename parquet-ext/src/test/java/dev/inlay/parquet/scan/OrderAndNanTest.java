package dev.inlay.parquet.scan;

import static dev.inlay.parquet.scan.Scans.column;
import static dev.inlay.parquet.scan.Scans.text;
import static org.apache.parquet.filter2.predicate.FilterApi.binaryColumn;
import static org.apache.parquet.filter2.predicate.FilterApi.doubleColumn;
import static org.apache.parquet.filter2.predicate.FilterApi.eq;
import static org.apache.parquet.filter2.predicate.FilterApi.gt;
import static org.apache.parquet.filter2.predicate.FilterApi.intColumn;
import static org.apache.parquet.filter2.predicate.FilterApi.lt;
import static org.apache.parquet.filter2.predicate.FilterApi.ltEq;
import static org.apache.parquet.filter2.predicate.FilterApi.notEq;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.ValueOrder;
import dev.inlay.pages.ValueSet;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.RowFilter;
import dev.inlay.parquet.testing.MemoryFile;
import dev.inlay.parquet.testing.SharedData;
import dev.inlay.parquet.testing.Table;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OrderAndNanTest {
  private static long[] rows(InlayFile file, FilterPredicate predicate) throws IOException {
    return Scans.run(file.scan().filter(predicate)).assertReadAs(file.layout()).rows();
  }

  @ParameterizedTest
  @EnumSource(Layout.class)
  void pruningNeverChangesTheAnswerForNan(Layout layout) throws IOException {
    Table table =
        Table.of(
            "required double x;",
            columns -> {
              for (double value : new double[] {1, 2, Double.NaN, 3}) {
                columns.get(0).addLong(0, Double.doubleToRawLongBits(value));
              }
            });
    for (int pageRows = 1; pageRows <= 4; pageRows++) {
      try (InlayFile file =
          InlayFile.open(Scans.write(table, Scans.options(layout, 4, pageRows)))) {
        assertThat(rows(file, gt(doubleColumn("x"), 5.0))).containsExactly(2);
        assertThat(rows(file, eq(doubleColumn("x"), Double.NaN))).containsExactly(2);
        assertThat(rows(file, ltEq(doubleColumn("x"), 3.0))).containsExactly(0, 1, 3);
        assertThat(rows(file, notEq(doubleColumn("x"), 2.0))).containsExactly(0, 2, 3);
      }
    }
  }

  @Test
  void floatsOfOtherWritersFilterAsInStockUnderEitherColumnOrder() throws IOException {
    Path path = SharedData.path("parquet-testing/floating_orders_nan_count.parquet");
    var bytes = new MemoryFile(Files.readAllBytes(path));
    double[] bounds = {Double.NaN, Double.longBitsToDouble(-1), -0.0, 0.0, 2, -2, 100};
    try (InlayFile file = InlayFile.open(bytes)) {
      for (String name : List.of("double_ieee754", "double_typedef")) {
        var x = doubleColumn(column(file, name).name());
        for (double bound : bounds) {
          for (FilterPredicate predicate :
              List.of(eq(x, bound), notEq(x, bound), lt(x, bound), gt(x, bound))) {
            assertThat(rows(file, predicate))
                .as("%s", predicate)
                .isEqualTo(FilterPropertyTest.stockRows(bytes, predicate));
          }
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource(Layout.class)
  void statisticsAndPredicatesUseTheColumnsSortOrder(Layout layout) throws IOException {
    byte[][] decimals = {{-1, -100}, {0, 5}};
    Table table =
        Table.of(
            """
            required fixed_len_byte_array(2) price (DECIMAL(4,2));
            required int32 big (INTEGER(32,false));
            required binary word (STRING);""",
            columns -> {
              for (int row = 0; row < 2; row++) {
                columns.get(0).addBytes(0, ByteBuffer.wrap(decimals[row]));
                columns.get(1).addInt(0, row == 0 ? 7 : 0x8000_0001);
                columns.get(2).addBytes(0, ByteBuffer.wrap(text(row == 0 ? "z" : "é")));
              }
            });
    for (int rowGroupRows = 1; rowGroupRows <= 2; rowGroupRows++) {
      try (InlayFile file =
          InlayFile.open(Scans.write(table, Scans.options(layout, rowGroupRows, 1)))) {
        var zero = Binary.fromConstantByteArray(new byte[2]);
        assertThat(rows(file, lt(binaryColumn("price"), zero))).containsExactly(0);
        assertThat(rows(file, gt(intColumn("big"), 100))).containsExactly(1);
        assertThat(rows(file, gt(binaryColumn("word"), Binary.fromString("z")))).containsExactly(1);
        for (Column column : file.schema().columns()) {
          ColumnVector values = table.columns().get(column.index());
          assertThat(file.min(column).getBytes(0)).isEqualTo(values.getBytes(0));
          assertThat(file.max(column).getBytes(0)).isEqualTo(values.getBytes(1));
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource(Layout.class)
  void columnsWithAwkwardNamesAreEachSelectedAndFiltered(Layout layout) throws IOException {
    var leaf = PrimitiveTypeName.INT64;
    var schema =
        Types.buildMessage()
            .required(leaf)
            .named("a.b")
            .requiredGroup()
            .required(leaf)
            .named("b")
            .named("a")
            .required(leaf)
            .named("x, y-z")
            .named("m");
    Table table =
        Table.of(
            schema,
            columns -> {
              for (int at = 0; at < 9; at++) {
                columns.get(at % 3).addLong(0, at % 4 == 0 ? 1 : 0);
              }
            });
    List<String> names = List.of("\"a.b\"", "a.b", "x, y-z");
    try (InlayFile file = InlayFile.open(Scans.write(table, Scans.options(layout, 3, 3)))) {
      for (int i = 0; i < names.size(); i++) {
        var one = ValueSet.equalTo(ValueOrder.SIGNED, Scans.int64(1));
        var scan = file.scan().columns(names.get(i));
        Scans.run(scan.filter(RowFilter.in(column(file, names.get(i)), one)))
            .assertRowsOf(table, i)
            .assertReadAs(layout);
      }
    }
  }

  @Test
  void aFilterThatDoesNotFitItsColumnIsRefused() throws IOException {
    Table table = Table.of("required int32 a; repeated int64 list;", columns -> {});
    try (InlayFile file = InlayFile.open(Scans.write(table, Scans.options(Layout.DUAL, 1, 1)))) {
      ValueSet wide = ValueSet.equalTo(ValueOrder.SIGNED, Scans.int64(1));
      assertThatThrownBy(() -> RowFilter.in(column(file, "a"), wide))
          .hasMessage("column a has values of 4 bytes, but the filter has one of 8");
      assertThatThrownBy(() -> RowFilter.in(column(file, "list"), wide))
          .hasMessageContaining("holds lists");
      assertThatThrownBy(() -> file.scan().filter(eq(doubleColumn("a"), 1.0)))
          .isInstanceOf(IllegalArgumentException.class);
    }
  }
}
