package dev.inlay.parquet.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.inlay.pages.Goal;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.testing.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SizeSettingsTest {
  @TempDir Path folder;

  private static InlayGroupWriter.Builder writer(Path file) {
    return InlayGroupWriter.builder(new LocalOutputFile(file))
        .withConf(Records.configuration())
        .withType(Records.ORDERS)
        .withCompressionCodec(CompressionCodecName.SNAPPY);
  }

  /**
   * Ids that no encoding shrinks make the file too large to be embedded whole. Prices gain much.
   */
  private static Group order(long row) {
    long id = (row * row * 0x9E3779B97F4A7C15L) >>> 1;
    return new SimpleGroup(Records.ORDERS)
        .append("id", id)
        .append("city", "city-" + id % 7)
        .append("price", row * 0.25)
        .append("items", (int) (id % 100_000_000));
  }

  private Path write(UnaryOperator<InlayGroupWriter.Builder> setting) throws IOException {
    Path file = Files.createTempDirectory(folder, "overhead").resolve("file");
    try (ParquetWriter<Group> writer = setting.apply(writer(file)).build()) {
      for (int row = 0; row < 30_000; row++) {
        writer.write(order(row));
      }
    }
    return file;
  }

  private long embeddedChunks(UnaryOperator<InlayGroupWriter.Builder> setting) throws IOException {
    Path file = write(setting);
    return Tables.describe(new LocalInputFile(file)).rowGroups().get(0).columns().stream()
        .filter(copies -> copies.embedded() != null)
        .count();
  }

  @Test
  void theBuilderWinsOverTheKey() throws IOException {
    assertThat(embeddedChunks(builder -> builder)).isBetween(1L, 3L);
    assertThat(embeddedChunks(builder -> builder.config("inlay.overhead", "all"))).isEqualTo(4);
    assertThat(embeddedChunks(builder -> builder.config("inlay.overhead", "0"))).isZero();
    assertThat(embeddedChunks(builder -> builder.config("inlay.overhead", "0").withEmbedAll()))
        .isEqualTo(4);
    assertThat(embeddedChunks(builder -> builder.config("inlay.overhead", "all").withOverhead(0)))
        .isZero();
  }

  @Test
  void aBadValueNamesItsKey() {
    Path file = folder.resolve("file");

    assertThatIllegalArgumentException()
        .isThrownBy(() -> writer(file).config("inlay.overhead", "0.3").build())
        .withMessage("inlay.overhead is \"0.3\": expected a whole percentage, such as 30, or all");
    assertThat(file).doesNotExist();
  }

  @Test
  void theGoalComesFromTheBuilderOrItsKey() throws IOException {
    long usual = compactSize(builder -> builder);
    long small = compactSize(builder -> builder.withOptimize(Goal.SIZE));

    assertThat(small).isLessThan(usual);
    assertThat(compactSize(builder -> builder.config("inlay.optimize", "Size"))).isEqualTo(small);
    assertThat(
            compactSize(
                builder -> builder.config("inlay.optimize", "size").withOptimize(Goal.SPEED)))
        .isEqualTo(usual);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> compactSize(builder -> builder.config("inlay.optimize", "small")))
        .withMessage("inlay.optimize is \"small\": expected speed or size");
  }

  private long compactSize(UnaryOperator<InlayGroupWriter.Builder> setting) throws IOException {
    return Files.size(write(builder -> setting.apply(builder.withLayout(Layout.COMPACT))));
  }

  @Test
  void dataSizeIsCloseEnoughToRollFilesOn() throws IOException {
    Path file = folder.resolve("file");
    ParquetWriter<Group> writer = writer(file).withRowGroupRowCountLimit(10_000).build();
    try (writer) {
      for (long row = 0, size = 0; size < 3_000_000; row++) {
        writer.write(order(row));
        size = writer.getDataSize();
      }
    }
    assertThat(Files.size(file)).isBetween(2_600_000L, 3_300_000L).isEqualTo(writer.getDataSize());
  }
}
