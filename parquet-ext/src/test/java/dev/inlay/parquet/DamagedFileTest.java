package dev.inlay.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.pages.InlayException;
import dev.inlay.pages.ValueSet;
import dev.inlay.parquet.internal.format.Extent;
import dev.inlay.parquet.testing.Jvm;
import dev.inlay.parquet.testing.MemoryFile;
import dev.inlay.parquet.testing.RandomTables;
import dev.inlay.parquet.testing.Resealer;
import dev.inlay.parquet.testing.Table;
import dev.inlay.parquet.testing.Tables;
import dev.inlay.parquet.testing.Tails;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;

/**
 * Changes the bytes of a compact file one at a time, and cuts it at every length, in a JVM with a
 * small heap.
 */
class DamagedFileTest {
  private static final String SCHEMA =
      """
      message m {
        required int64 key;
        optional binary text (STRING);
        optional group list (LIST) { repeated double array; }
        optional int32 kept;
      }
      """;

  private final Random random;
  private final MemoryFile file;
  private final byte[] key;
  private final List<Table> expected;

  DamagedFileTest() throws IOException {
    random = new Random(1);
    Table table = RandomTables.table(MessageTypeParser.parseMessageType(SCHEMA), 60, random);
    WriteOptions options =
        Tables.COMPACT.withRowGroupRows(40).withPageRows(16).withBloomFilter("key");
    file =
        Tables.write(
            table,
            options.withEncoding("kept", "standard").withCodec(CompressionCodecName.UNCOMPRESSED));
    key = table.columns().get(0).getBytes(20);
    expected = readThreeWays(file);
    expected.get(0).assertSameAs(table);
  }

  @Test
  void damageGivesTheRightRowsOrOurOwnException() throws Exception {
    assertThat(Jvm.run(256, DamagedFileTest.class)).contains("survived " + file.getLength());
  }

  public static void main(String[] arguments) throws IOException {
    var test = new DamagedFileTest();
    byte[] sound = test.file.bytes();
    var resealer = new Resealer(test.file);
    int acceptedOnceResealed = 0;
    Extent module = Tails.read(test.file).index().modules().get(0).headPage();
    for (int at = 0; at < sound.length; at++) {
      try {
        var cut = new MemoryFile(Arrays.copyOf(sound, at));
        assertThatThrownBy(() -> test.readThreeWays(cut)).isInstanceOf(InlayException.class);
        // The stored module is most of the file, and one byte of it is much like the next.
        if (at > module.offset() + 100 && at < module.end() - 100 && at % 64 != 0) {
          continue;
        }
        byte[] damaged = sound.clone();
        damaged[at] ^=
            (byte)
                (test.random.nextBoolean()
                    ? 1 << test.random.nextInt(8)
                    : 1 + test.random.nextInt(255));
        test.requireRightRowsOrRefusal(new MemoryFile(damaged));
        acceptedOnceResealed += test.survives(resealer.reseal(damaged), at % 4 == 0) ? 1 : 0;
      } catch (IOException | RuntimeException | AssertionError e) {
        throw new AssertionError("at byte " + at + " of " + sound.length, e);
      }
    }
    assertThat(acceptedOnceResealed).as("changes that got past the checksums").isGreaterThan(500);
    System.out.println("survived " + sound.length);
  }

  private void requireRightRowsOrRefusal(MemoryFile damaged) throws IOException {
    for (int way = 0; way < expected.size(); way++) {
      try {
        read(damaged, way).assertSameAs(expected.get(way));
      } catch (InlayException refusal) {
        assertThat(refusal).hasMessageContaining("memory.parquet");
      }
    }
  }

  /**
   * Any rows will do here, since the checksums vouch for the change. Returns whether it was read.
   */
  private boolean survives(MemoryFile hostile, boolean thorough) throws IOException {
    boolean accepted = false;
    try (InlayFile opened = InlayFile.open(hostile)) {
      if (opened.schema().messageType().equals(expected.get(0).schema())) {
        readThreeWays(hostile);
      }
      accepted = true;
      if (thorough) {
        Verifier.verify(opened);
        opened.describe();
        Converter.convert(opened, new MemoryFile(), Tables.DUAL.withThreads(1));
      }
    } catch (InlayException refusal) {
      assertThat(refusal.getMessage()).isNotBlank();
    }
    return accepted;
  }

  private List<Table> readThreeWays(MemoryFile input) throws IOException {
    List<Table> tables = new ArrayList<>();
    for (int way = 0; way < 3; way++) {
      tables.add(read(input, way));
    }
    return tables;
  }

  /** A full scan, a filter that uses the bloom filter and the page index, or rows by number. */
  private Table read(MemoryFile input, int way) throws IOException {
    try (InlayFile opened = InlayFile.open(input)) {
      ScanBuilder builder = opened.scan();
      Column column = opened.schema().columns().get(0);
      if (way == 1) {
        builder.filter(RowFilter.in(column, ValueSet.equalTo(column.order(), key)));
      } else if (way == 2) {
        builder.rows(
            Arrays.stream(new long[] {17, 39, 59})
                .filter(row -> row < opened.rowCount())
                .toArray());
      }
      try (Scan scan = builder.build()) {
        return Tables.collect(opened, scan);
      }
    }
  }
}
