package dev.inlay.benchmarks.readers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.benchmarks.data.Datasets;
import dev.inlay.parquet.Layout;
import java.nio.file.Path;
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

    assertThat(new InlayScan(2).checksum(data.converted(baseline, Layout.COMPACT)))
        .isEqualTo(new ParquetJavaScan().checksum(SAMPLE))
        .isNotEqualTo(new Checksum().value());
  }

  @Test
  void aScanOutsideTheSandboxDoesNotCount() {
    assertThatThrownBy(() -> new InlayScan().scan(SAMPLE, null)).hasMessageContaining("sandbox");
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
