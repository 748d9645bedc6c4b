package dev.inlay.benchmarks.readers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.benchmarks.data.Datasets;
import dev.inlay.benchmarks.data.Form;
import dev.inlay.parquet.Layout;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FullScanTest {
  private static final Path SAMPLE =
      Path.of(System.getProperty("inlay.root"), "fixtures/sample.parquet");

  @TempDir Path folder;

  @Test
  void inlayAndParquetJavaAgreeOnTheChecksum() throws Exception {
    var data = new Datasets(folder, 1, "test");
    Path baseline = data.zstandard(SAMPLE);

    assertThat(new InlayScan(2).checksum(data.inForm(baseline, Form.COMPACT)))
        .isEqualTo(new ParquetJavaScan().checksum(SAMPLE))
        .isNotEqualTo(new Checksum().value());
  }

  @Test
  void aScanThatGoesAroundTheSandboxDoesNotCount() {
    var compact = new EmbeddedShare(Layout.COMPACT, 8, 8);
    var dual = new EmbeddedShare(Layout.DUAL, 3, 8);

    compact.require(80, 0, 0);
    dual.require(30, 50, 0);
    new EmbeddedShare(Layout.STANDARD, 0, 8).require(0, 80, 0);
    assertThatThrownBy(() -> compact.require(79, 1, 0)).hasMessageContaining("8 of 8 chunks");
    assertThatThrownBy(() -> dual.require(0, 80, 0)).hasMessageContaining("0 sandbox pages");
    assertThatThrownBy(() -> dual.require(20, 60, 1)).hasMessageContaining("1 fallbacks");
  }

  @Test
  void theShareCountsTheChunksOfTheColumnsThatAreRead() throws Exception {
    var data = new Datasets(folder, 0.001, "test");

    assertThat(EmbeddedShare.of(data.lineitem(Form.STANDARD))).hasToString("0 of 16");
    assertThat(EmbeddedShare.of(data.lineitem(Form.COMPACT), List.of("l_tax", "l_comment")))
        .hasToString("2 of 2");
  }

  @Test
  void theChecksumTellsColumnsApartButNotRowOrder() {
    assertThat(checksum(0, 5, 0, 7)).isEqualTo(checksum(0, 7, 0, 5));
    assertThat(checksum(0, 5, 1, 7)).isNotEqualTo(checksum(0, 7, 1, 5));
  }

  private static String checksum(int column, long value, int otherColumn, long otherValue) {
    var checksum = new Checksum();
    checksum.add(column, value);
    checksum.add(otherColumn, otherValue);
    return checksum.value();
  }
}
