package dev.inlay.parquet.hadoop;

import org.junit.jupiter.api.Tag;

/** The same comparisons on the large real tables. */
@Tag("heavy")
class RealFilesAsRecordsTest extends PublicFilesAsRecordsTest {
  @Override
  String folder() {
    return "real";
  }
}
