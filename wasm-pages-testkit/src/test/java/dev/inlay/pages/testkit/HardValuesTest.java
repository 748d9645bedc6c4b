package dev.inlay.pages.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.RecordTooLargeException;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.pages.cascade.BuiltInEncoding;
import dev.inlay.pages.chunk.ChunkOptions;
import dev.inlay.pages.chunk.ChunkWriter;
import dev.inlay.pages.chunk.EncodedChunk;
import dev.inlay.pages.encoding.Encoding;
import dev.inlay.pages.encoding.Encodings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import org.junit.jupiter.api.Test;

/**
 * Values that have broken other projects' encodings, through every encoding that takes their type.
 */
class HardValuesTest {
  private static final ColumnType STRINGS = ColumnType.of(PhysicalType.BYTE_ARRAY, 0, 0);

  @Test
  void signedZerosAndNanPayloadsKeepTheirBits() throws IOException {
    assertRoundTrips(numbers(PhysicalType.DOUBLE, 2000, row -> (long) (row % 2) << 63));
    assertRoundTrips(numbers(PhysicalType.FLOAT, 2000, row -> (long) (row % 2) << 31));
    assertRoundTrips(
        numbers(PhysicalType.DOUBLE, 2000, row -> 0x7ff0000000000001L + ((long) (row / 50) << 47)));
    assertRoundTrips(
        numbers(PhysicalType.FLOAT, 2000, row -> 0x7f800001L + ((long) (row / 50) << 17)));
  }

  @Test
  void pricesWithAFewOddFloatsKeepTheirBits() throws IOException {
    double[] odd = {
      -0.0,
      Double.NaN,
      Double.POSITIVE_INFINITY,
      Double.NEGATIVE_INFINITY,
      0x1p63,
      Double.MIN_VALUE,
      Float.MIN_VALUE
    };
    var random = new Random(1);
    double[] prices = random.ints(3000, 0, 1_000_000).mapToDouble(cents -> cents / 100.0).toArray();
    for (int i = 0; i < odd.length; i++) {
      prices[i * 400] = odd[i];
    }
    ColumnVector doubles =
        numbers(PhysicalType.DOUBLE, prices.length, row -> Double.doubleToRawLongBits(prices[row]));
    assertRoundTrips(doubles);
    assertRoundTrips(
        numbers(
            PhysicalType.FLOAT,
            prices.length,
            row -> Float.floatToRawIntBits((float) prices[row])));
    assertThat(write(doubles, BuiltInEncoding.AUTO).head().encodingTree().toString())
        .startsWith("patched(base=alp(");
  }

  @Test
  void decimalsOfFewOrManyDigitsKeepTheirBits() throws IOException {
    var random = new Random(1);
    for (int bits : new int[] {20, 32, 33, 50}) {
      ColumnVector doubles =
          numbers(
              PhysicalType.DOUBLE,
              3000,
              row -> Double.doubleToRawLongBits((double) (random.nextLong() >> -bits) / 1e7));
      EncodedChunk chunk = write(doubles, BuiltInEncoding.AUTO);
      assertThat(chunk.head().encodingTree().toString()).startsWith("alp(");
      assertDecodesTo(doubles, chunk);
    }
  }

  @Test
  void dictionaryEntriesOfEveryLengthLeaveTheirNeighboursAlone() throws IOException {
    var random = new Random(1);
    for (int longest : new int[] {7, 16, 17, 32, 33, 64, 65, 200}) {
      byte[][] entries = new byte[4200][];
      for (int i = 0; i < entries.length; i++) {
        entries[i] = new byte[i % (longest + 1)];
        random.nextBytes(entries[i]);
      }
      ColumnVector column = strings(9000, row -> entries[row * 11 % entries.length]);
      assertDecodesTo(column, write(column, Encodings.builtIn().named("dictionary", STRINGS)));
    }
  }

  @Test
  void neighboursAtBothEndsOfTheRangeWrapCorrectly() throws IOException {
    assertRoundTrips(
        numbers(
            PhysicalType.INT32, 1500, row -> row % 2 == 0 ? Integer.MIN_VALUE : Integer.MAX_VALUE));
    assertRoundTrips(
        numbers(PhysicalType.INT64, 1500, row -> row % 2 == 0 ? Long.MIN_VALUE : Long.MAX_VALUE));
    assertRoundTrips(numbers(PhysicalType.INT32, 1500, row -> Integer.MAX_VALUE - 700L + row));
    assertRoundTrips(
        numbers(PhysicalType.INT64, 1500, row -> Long.MAX_VALUE - 700 + row + row % 3));
  }

  @Test
  void stringsThatExpandTheMostFitTheirBuffers() throws IOException {
    assertRoundTrips(strings(2000, row -> "a".repeat(64).getBytes(UTF_8)));
  }

  @Test
  void everyByteValueAndTheEmptyStringComeBack() throws IOException {
    assertRoundTrips(
        strings(
            3000,
            row ->
                row % 5 == 0
                    ? new byte[0]
                    : new byte[] {0, (byte) row, -1, -1, (byte) (row / 256)}));
  }

  @Test
  void changingAnArrayAfterItWasWrittenChangesNothing() throws IOException {
    byte[] reused = new byte[4];
    var writer = new ChunkWriter(STRINGS, ChunkOptions.DEFAULT.withPageRows(10), page -> {});
    for (int row = 0; row < 100; row++) {
      Arrays.fill(reused, (byte) row);
      writer.append(ColumnVector.wrap(STRINGS, 1, 1, 0, null, null, reused, 0, new int[] {0, 4}));
    }
    var kept = new ArrayList<byte[]>();
    writer.finish().replay(STRINGS, page -> kept.add(page.getBytes(0)));
    assertThat(kept)
        .extracting(value -> (int) value[3])
        .containsExactly(0, 10, 20, 30, 40, 50, 60, 70, 80, 90);
  }

  @Test
  void aColumnThatTurnsUniqueLeavesItsDictionaryBehind() throws IOException {
    ColumnVector column =
        strings(
            40_000,
            row ->
                ("value " + (row < 10_000 ? row * 7 % 5 : row * 2_654_435_761L)).getBytes(UTF_8));
    EncodedChunk chunk =
        new ChunkCheck(column, ChunkOptions.DEFAULT.withPageRows(5000).withTrainingBytes(0))
            .chunk();
    assertDecodesTo(column, chunk);
    assertThat(chunk.head().toBytes(null).length).isLessThan(5000);
  }

  @Test
  void aRowOf32MegabytesIsEmbeddedAndOneOf100IsRefusedWithoutLoss() throws IOException {
    byte[] large = new byte[100_000_000];
    new Random(3).nextBytes(large);
    ColumnVector fits = strings(1001, row -> Arrays.copyOf(large, row == 1000 ? 32 << 20 : 3));
    var writer = new ChunkWriter(STRINGS, ChunkOptions.DEFAULT, page -> {});
    writer.append(fits);
    assertThatThrownBy(() -> writer.append(strings(2, row -> row == 0 ? new byte[1] : large)))
        .isInstanceOf(RecordTooLargeException.class);
    assertDecodesTo(fits, writer.finish());
  }

  @Test
  void oneListOfMillionsOfElementsIsEmbedded() throws IOException {
    var list = new VectorBuilder(ColumnType.of(PhysicalType.INT32, 1, 2));
    for (int slot = 0; slot < 8_000_000; slot++) {
      list.addInt(Math.min(slot, 1), slot / 3);
    }
    assertDecodesTo(list.view(), write(list.view(), BuiltInEncoding.AUTO));
  }

  private static void assertRoundTrips(ColumnVector column) throws IOException {
    for (Encoding encoding : BuiltInEncoding.all()) {
      if (encoding.supports(column.type())) {
        assertDecodesTo(column, write(column, encoding));
      }
    }
  }

  private static EncodedChunk write(ColumnVector column, Encoding encoding) throws IOException {
    return new ChunkCheck(column, ChunkOptions.DEFAULT.withCandidates(List.of(encoding))).chunk();
  }

  private static void assertDecodesTo(ColumnVector column, EncodedChunk chunk) throws IOException {
    var decoded = new VectorBuilder(column.type());
    chunk.replay(column.type(), decoded::addAll);
    assertThat(decoded.view().sameAs(column)).as("%s", chunk.head().encodingTree()).isTrue();
  }

  private static ColumnVector numbers(PhysicalType type, int rows, IntToLongFunction bits) {
    var column = new VectorBuilder(ColumnType.of(type, 0, 0));
    for (int row = 0; row < rows; row++) {
      if (column.type().width() == Long.BYTES) {
        column.addLong(0, bits.applyAsLong(row));
      } else {
        column.addInt(0, (int) bits.applyAsLong(row));
      }
    }
    return column.view();
  }

  private static ColumnVector strings(int rows, IntFunction<byte[]> values) {
    var column = new VectorBuilder(STRINGS);
    for (int row = 0; row < rows; row++) {
      byte[] value = values.apply(row);
      column.addBytes(0, value, 0, value.length);
    }
    return column.view();
  }
}
