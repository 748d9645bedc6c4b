package dev.inlay.importers.records;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.importers.records.RecordField.Scaling;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Verifier;
import dev.inlay.parquet.foreign.ForeignFile;
import dev.inlay.parquet.foreign.ForeignImporter;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FixedRecordsTest {
  private static final int START = 13;

  @TempDir Path folder;

  private static ForeignImporter importer(int length, long count, List<RecordField> fields) {
    return Wrapped.importer(
        file -> {
          var records = new FixedRecords(file, START, length, count);
          for (RecordField field : fields) {
            records.add(field);
          }
          return records;
        });
  }

  @Test
  void everyKindOfFieldReadsAsJavaReadsItsBytes() throws IOException {
    var random = new Random(1);
    int length = 61;
    int count = 50;
    List<RecordField> fields = new ArrayList<>();
    for (int i = 0; i < 400; i++) {
      fields.add(randomField("f" + i, length, random));
    }
    byte[] bytes = new byte[START + length * count];
    random.nextBytes(bytes);
    Path wrapped =
        Wrapped.wrap(
            importer(length, count, fields), Files.write(folder.resolve("a"), bytes), false);

    for (long[] rows : List.of(LongStream.range(0, count).toArray(), new long[] {1, 7, 8, 49})) {
      Wrapped found = Wrapped.read(wrapped, scan -> scan.rows(rows).batchRows(17));
      for (RecordField field : fields) {
        List<Object> values = new ArrayList<>();
        List<Integer> levels = new ArrayList<>();
        for (long row : rows) {
          for (int element = 0; element < field.elements(); element++) {
            values.add(expected(field, bytes, START + (int) row * length, element));
            levels.add(level(field.extents(), element));
          }
        }
        assertThat(found.values().get(field.name())).as("%s", field).isEqualTo(values);
        assertThat(found.levels().get(field.name())).as("%s", field).isEqualTo(levels);
      }
    }
    try (InlayFile file = InlayFile.open(wrapped)) {
      assertThat(Verifier.verify(file).problems()).isEmpty();
    }
  }

  private static RecordField randomField(String name, int length, Random random) {
    StoredNumber number =
        List.of(StoredNumber.values()).get(random.nextInt(StoredNumber.values().length));
    List<Integer> extents =
        List.<List<Integer>>of(List.of(), List.of(), List.of(1), List.of(3), List.of(2, 1, 3))
            .get(random.nextInt(5));
    int elements = extents.stream().reduce(1, (a, b) -> a * b);
    RecordField field =
        RecordField.of(name, random.nextInt(length - elements * number.width() + 1), number)
            .withExtents(extents)
            .withOrder(random.nextInt(3) == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    if (number.family == StoredNumber.Family.UNSIGNED && random.nextBoolean()) {
      int first = random.nextInt(field.bits());
      field = field.withBits(first, 1 + random.nextInt(field.bits() - first));
    }
    return number == StoredNumber.BOOLEAN || random.nextInt(3) > 0
        ? field
        : field.withScalings(
            IntStream.range(0, elements)
                .mapToObj(unused -> new Scaling(random.nextDouble(), random.nextGaussian()))
                .toList());
  }

  private static Object expected(RecordField field, byte[] bytes, int record, int element) {
    int width = field.number().width();
    byte[] stored = new byte[width];
    for (int i = 0; i < width; i++) {
      int to = field.order().equals(ByteOrder.BIG_ENDIAN) ? i : width - 1 - i;
      stored[to] = bytes[record + field.offset() + element * width + i];
    }
    BigInteger mask = BigInteger.ONE.shiftLeft(field.bits()).subtract(BigInteger.ONE);
    Number number;
    switch (field.number().family) {
      case BOOLEAN -> {
        return stored[0] != 0;
      }
      case SIGNED -> number = new BigInteger(stored);
      case UNSIGNED -> number = new BigInteger(1, stored).shiftRight(field.shift()).and(mask);
      default -> {
        ByteBuffer buffer = ByteBuffer.wrap(stored);
        number = width == 4 ? (Number) buffer.getFloat() : (Number) buffer.getDouble();
      }
    }
    if (!field.scalings().isEmpty()) {
      Scaling scaling = field.scalings().get(element);
      return number.doubleValue() * scaling.scale() + scaling.offset();
    } else if (number instanceof BigInteger) {
      return width == 8 ? (Object) number.longValue() : (Object) number.intValue();
    }
    return number;
  }

  /** The depth of the outermost list in which this element is not the first. */
  private static int level(List<Integer> extents, int element) {
    int level = extents.size();
    for (int rest = element; level > 0 && rest % extents.get(level - 1) == 0; level--) {
      rest /= extents.get(level - 1);
    }
    return level;
  }

  @Test
  void manyColumnsOfLongRecordsAreReadOnce() throws IOException {
    int length = 600;
    int count = 4000;
    List<RecordField> fields =
        IntStream.range(0, 60)
            .mapToObj(i -> RecordField.of("f" + i, i * 10, StoredNumber.UINT8))
            .toList();
    Path original = Files.write(folder.resolve("a"), new byte[START + length * count]);
    Wrapped found = Wrapped.read(Wrapped.wrap(importer(length, count, fields), original, true));
    assertThat(found.values().get("f59")).hasSize(count);
    assertThat(found.stats().bytesRead()).isLessThan(11L * length * count / 10);
  }

  @Test
  void refusesRecordsAndFieldsThatDoNotFit() throws IOException {
    var file = ForeignFile.of("a", new byte[100]);
    assertThatThrownBy(() -> new FixedRecords(file, 1, 10, 10))
        .hasMessage("a: it is cut short or damaged: it declares 10 records, and has room for 9");
    assertThatThrownBy(() -> new FixedRecords(file, 0, 8, 1L << 61)).hasMessageContaining("room");
    assertThatThrownBy(() -> new FixedRecords(file, 0, 0, 1)).hasMessageContaining("0 bytes");
    var records = new FixedRecords(file, 0, 10, 10);
    assertThatThrownBy(() -> records.add(RecordField.of("f", 3, StoredNumber.INT64)))
        .hasMessageContaining("f ends at byte 11");
    assertThatThrownBy(() -> RecordField.of("f", 0, StoredNumber.UINT8).withBits(6, 3))
        .isInstanceOf(IllegalArgumentException.class);
  }
}
