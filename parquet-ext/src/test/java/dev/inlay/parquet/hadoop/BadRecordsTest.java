package dev.inlay.parquet.hadoop;

import static dev.inlay.parquet.hadoop.Records.orders;
import static dev.inlay.parquet.hadoop.Records.text;
import static org.apache.parquet.filter2.predicate.FilterApi.eq;
import static org.apache.parquet.filter2.predicate.FilterApi.longColumn;
import static org.apache.parquet.filter2.predicate.FilterApi.or;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.parquet.Layout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.hadoop.UnmaterializableRecordCounter;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.io.api.RecordMaterializer.RecordMaterializationException;
import org.apache.parquet.schema.MessageType;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Records that their object model refuses half way through. */
class BadRecordsTest {
  private static final int ROWS = 10_000;
  private static final double REFUSED_PRICES = 3;

  @TempDir Path folder;

  private Path write(Layout layout) throws IOException {
    Path file = folder.resolve("file");
    Records.write(Records.writer(file, layout), orders(ROWS));
    return file;
  }

  @ParameterizedTest
  @EnumSource(names = {"COMPACT", "STANDARD"})
  void firstOneEndsTheReadByDefault(Layout layout) {
    assertThatThrownBy(() -> Records.read(Records.reader(write(layout), new Choosy())))
        .isInstanceOf(ParquetDecodingException.class)
        .hasRootCauseMessage("a price of 3.0");
  }

  @ParameterizedTest
  @EnumSource(names = {"COMPACT", "STANDARD"})
  void skippingThemLeavesEveryOtherRowWithItsOwnValues(Layout layout) throws IOException {
    List<Group> kept =
        orders(ROWS).stream()
            .filter(
                order ->
                    order.getFieldRepetitionCount("price") == 0
                        || order.getDouble("price", 0) % REFUSED_PRICES != 0)
            .toList();
    var reader =
        Records.reader(write(layout), new Choosy())
            .set(UnmaterializableRecordCounter.BAD_RECORD_THRESHOLD_CONF_KEY, "0.5");

    assertThat(text(Records.readByScan(reader, layout)))
        .hasSizeLessThan(ROWS)
        .isEqualTo(text(kept));
  }

  @ParameterizedTest
  @EnumSource(names = {"COMPACT", "STANDARD"})
  void skippedRecordLeavesNothingInTheRecordFilter(Layout layout) throws IOException {
    // A column that the file lacks brings in the stock record filter.
    var wanted = or(eq(longColumn("id"), 12L), eq(longColumn("id"), 14L));
    var reader =
        Records.reader(write(layout), new Choosy())
            .set(UnmaterializableRecordCounter.BAD_RECORD_THRESHOLD_CONF_KEY, "0.5")
            .withFilter(FilterCompat.get(or(wanted, eq(longColumn("absent"), 1L))));

    assertThat(Records.ids(Records.readByScan(reader, layout))).containsExactly(14L);
  }

  @ParameterizedTest
  @EnumSource(names = {"COMPACT", "STANDARD"})
  void tooManyOfThemEndTheRead(Layout layout) throws IOException {
    var reader =
        Records.reader(write(layout), new Choosy())
            .set(UnmaterializableRecordCounter.BAD_RECORD_THRESHOLD_CONF_KEY, "0.06");
    // One row in 15 is refused.
    assertThatThrownBy(() -> Records.read(reader)).hasMessageContaining("600/" + ROWS);
  }

  private static final class Choosy extends GroupReadSupport {
    @Override
    public RecordMaterializer<Group> prepareForRead(
        ParquetConfiguration keys, Map<String, String> metadata, MessageType type, ReadContext c) {
      return new GroupRecordConverter(type) {
        @Override
        public GroupConverter getRootConverter() {
          return new Root(super.getRootConverter());
        }
      };
    }
  }

  private static final class Root extends GroupConverter {
    private final GroupConverter order;

    Root(GroupConverter order) {
      this.order = order;
    }

    @Override
    public Converter getConverter(int field) {
      PrimitiveConverter converter = order.getConverter(field).asPrimitiveConverter();
      if (field != Records.ORDERS.getFieldIndex("price")) {
        return converter;
      }
      return new PrimitiveConverter() {
        @Override
        public void addDouble(double price) {
          if (price % REFUSED_PRICES == 0) {
            throw new RecordMaterializationException("a price of " + price);
          }
          converter.addDouble(price);
        }
      };
    }

    @Override
    public void start() {
      order.start();
    }

    @Override
    public void end() {
      order.end();
    }
  }
}
