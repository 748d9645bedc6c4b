package dev.inlay.parquet;

import static dev.inlay.parquet.testing.Tables.COMPACT;
import static dev.inlay.parquet.testing.Tables.STANDARD;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.pages.Goal;
import dev.inlay.parquet.testing.MemoryFile;
import dev.inlay.parquet.testing.Table;
import dev.inlay.parquet.testing.Tables;
import java.io.IOException;
import java.util.Random;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;

class OptimizeSizeTest {
  private static final int ROWS = 140_000;
  private static final WriteOptions SMALL = COMPACT.withOptimize(Goal.SIZE);
  private static final Table TABLE = table();

  private static Table table() {
    var random = new Random(1);
    return Table.of(
        "required int32 day; optional binary note;",
        leaves -> {
          for (int row = 0; row < ROWS; row++) {
            // Bit-packing wastes most of a bit on each, which is too little for the default to
            // mind.
            leaves.get(0).addInt(0, random.nextInt(1100));
            byte[] note =
                ("about " + Long.toString(random.nextInt(550) * 7919L, 36)).getBytes(UTF_8);
            leaves.get(1).addBytes(0, note, 0, note.length);
          }
        });
  }

  /** Returns how many pages the sandbox decoded. */
  private static long check(MemoryFile file) throws IOException {
    assertThat(Tables.verify(file).problems()).isEmpty();
    try (InlayFile open = InlayFile.open(file);
        Scan scan = open.scan().build()) {
      Tables.collect(open, scan).assertSameAs(TABLE);
      return scan.stats().sandboxPages();
    }
  }

  @Test
  void pagesAreLongAndSmallUnlessTheirLengthIsGiven() throws IOException {
    MemoryFile small = Tables.write(TABLE, SMALL);

    assertThat(small.getLength()).isLessThan(Tables.write(TABLE, COMPACT).getLength() * 95 / 100);
    assertThat(check(small)).isEqualTo(4);
    assertThat(check(Tables.write(TABLE, SMALL.withPageRows(ROWS / 4)))).isEqualTo(8);
  }

  @Test
  void aConversionEncodesAnewWhatItWouldOtherwiseCopy() throws IOException {
    MemoryFile dual = Tables.write(TABLE, WriteOptions.DEFAULT.withEmbedAll());
    MemoryFile snappy = Tables.write(TABLE, STANDARD.withCodec(CompressionCodecName.SNAPPY));
    WriteOptions standard = STANDARD.withOptimize(Goal.SIZE);

    assertThat(check(Tables.convert(dual, SMALL))).isEqualTo(4);
    assertThat(Tables.convert(snappy, standard).getLength())
        .isLessThan(Tables.write(TABLE, STANDARD).getLength());
    assertThat(Tables.convert(snappy, standard.withCodec(CompressionCodecName.SNAPPY)).getLength())
        .isEqualTo(snappy.getLength());
  }
}
