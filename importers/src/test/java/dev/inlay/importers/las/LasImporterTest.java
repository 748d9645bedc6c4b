package dev.inlay.importers.las;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.importers.fuzz.WrappingTarget;
import dev.inlay.importers.records.Wrapped;
import dev.inlay.pages.InlayException;
import dev.inlay.parquet.foreign.ForeignColumn;
import dev.inlay.parquet.foreign.ForeignFile;
import dev.inlay.parquet.foreign.ForeignTable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** .ci/steps/63-foreign.sh compares every version and point format with laspy. */
class LasImporterTest {
  private static final int DESCRIPTION = 375 + 54;
  private static final int POINTS = DESCRIPTION + 192;
  private static final int POINT_LENGTH = 34;
  private static final int AFTER = POINTS + 2 * POINT_LENGTH;
  private static final String WKT = "LOCAL_CS[\"site\"]";

  @TempDir Path folder;

  /** Two points of format 6, with two bytes that are described and two that are not. */
  private static byte[] sample(Consumer<ByteBuffer> change) {
    var file = ByteBuffer.allocate(AFTER + 60 + WKT.length() + 1).order(ByteOrder.LITTLE_ENDIAN);
    file.put(0, "LASF".getBytes(US_ASCII)).put(24, (byte) 1).put(25, (byte) 4);
    file.putShort(94, (short) 375).putInt(96, POINTS).putInt(100, 1);
    file.put(104, (byte) 6).putShort(105, (short) POINT_LENGTH);
    file.putDouble(131, 0.5).putDouble(139, 1).putDouble(147, 1).putDouble(155, 100);
    file.putLong(235, AFTER).putInt(243, 1).putLong(247, 2);
    file.put(377, "LASF_Spec".getBytes(US_ASCII)).putShort(393, (short) 4);
    file.putShort(395, (short) 192).put(DESCRIPTION + 2, (byte) 4).put(DESCRIPTION + 3, (byte) 8);
    file.put(DESCRIPTION + 4, "X".getBytes(US_ASCII)).putDouble(DESCRIPTION + 112, 0.25);
    file.putInt(POINTS, -3).put(POINTS + 14, (byte) 0xa3).put(POINTS + 15, (byte) 0xa8);
    file.putShort(POINTS + 30, (short) -2).put(POINTS + 33, (byte) 200);
    file.put(AFTER + 2, "LASF_Projection".getBytes(US_ASCII)).putShort(AFTER + 18, (short) 2112);
    file.putLong(AFTER + 20, WKT.length() + 1).put(AFTER + 60, WKT.getBytes(US_ASCII));
    change.accept(file);
    return file.array();
  }

  private static ForeignTable open(byte[] bytes) throws IOException {
    return new LasImporter().open(ForeignFile.of("a.las", bytes), null);
  }

  private static void assertRefused(String reason, Consumer<ByteBuffer> change) {
    assertThatThrownBy(() -> open(sample(change)))
        .isInstanceOf(InlayException.class)
        .hasMessageStartingWith("a.las: ")
        .hasMessageContaining(reason);
  }

  @Test
  void scalesCoordinatesAndSplitsBitsAndExtraBytes() throws IOException {
    Path las = Files.write(folder.resolve("a.las"), sample(file -> {}));
    assertThat(Wrapped.read(Wrapped.wrap(new LasImporter(), las, false)).values())
        .containsEntry("x", List.of(98.5, 100.0))
        .containsEntry("return_number", List.of(3, 0))
        .containsEntry("number_of_returns", List.of(10, 0))
        .containsEntry("overlap", List.of(1, 0))
        .containsEntry("scanner_channel", List.of(2, 0))
        .containsEntry("edge_of_flight_line", List.of(1, 0))
        .containsEntry("X_1", List.of(-0.5, 0.0))
        .containsEntry("ExtraBytes", List.of(0, 200, 0, 0));
    ForeignTable table = open(Files.readAllBytes(las));
    assertThat(table.notes()).containsExactly("the extra bytes 'X' are the column X_1");
    assertThat(table.metadata()).containsEntry(LasImporter.WKT_KEY, WKT);
  }

  @Test
  void takesWhatCarelessWritersLeave() throws IOException {
    ForeignTable onlyOldCount = open(sample(file -> file.putInt(107, 2).putLong(247, 0)));
    assertThat(onlyOldCount.rowGroupRows(List.of())).containsExactly(2L);
    assertThat(open(sample(file -> file.putShort(105, (short) 30))).columns())
        .extracting(ForeignColumn::name)
        .endsWith("gps_time");
    assertThat(open(sample(file -> file.putInt(100, 2))).columns())
        .extracting(ForeignColumn::name)
        .contains("X_1");
    assertThat(open(sample(file -> file.putLong(247, 0))).notes().get(0))
        .startsWith("68 bytes follow the 0 points");
  }

  @Test
  void namesWhatIsWrong() {
    assertRefused("not a LAS file", file -> file.put(0, (byte) 'l'));
    assertRefused("LAS 1.5", file -> file.put(25, (byte) 5));
    assertRefused("LAZ", file -> file.put(104, (byte) 0x86));
    assertRefused("point format 11", file -> file.put(104, (byte) 11));
    assertRefused("counts both 1 and 2", file -> file.putInt(107, 1));
    assertRefused("declares 99 records", file -> file.putLong(247, 99));
    assertRefused("run into the records after them", file -> file.putLong(247, 3));
    assertRefused("runs into the points", file -> file.putShort(395, (short) 193));
    assertRefused("gps_time ends at byte 30", file -> file.putShort(105, (short) 29));
    assertRefused("X_1 ends at byte 38", file -> file.put(DESCRIPTION + 2, (byte) 10));
    assertRefused("unknown type 31", file -> file.put(DESCRIPTION + 2, (byte) 31));
    assertRefused("the scale NaN", file -> file.putDouble(139, Double.NaN));
  }

  @Test
  void everyShorterFileIsRefused() {
    byte[] whole = sample(file -> {});
    for (int length = 0; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertThatThrownBy(() -> open(cut)).hasMessageMatching(".*(cut short|not a LAS file).*");
    }
  }

  @Test
  void aDamagedFileIsWrappedSoundlyOrRefused() throws IOException {
    var random = new Random(1);
    int[] fields = {24, 94, 96, 100, 104, 107, 131, 235, 243, 247, 393, DESCRIPTION, AFTER + 18};
    int refused = 0;
    for (int round = 0; round < 400; round++) {
      byte[] bytes = sample(file -> {});
      for (int change = random.nextInt(3); change >= 0; change--) {
        int at = fields[random.nextInt(fields.length)] + random.nextInt(5);
        bytes[at] = (byte) (random.nextBoolean() ? random.nextInt(32) : random.nextInt());
      }
      refused += WrappingTarget.accepts(new LasImporter(), bytes) ? 0 : 1;
    }
    assertThat(refused).isBetween(100, 390);
  }
}
