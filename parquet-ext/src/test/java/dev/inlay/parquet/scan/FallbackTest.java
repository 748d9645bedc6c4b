package dev.inlay.parquet.scan;

import static org.apache.parquet.filter2.predicate.FilterApi.and;
import static org.apache.parquet.filter2.predicate.FilterApi.binaryColumn;
import static org.apache.parquet.filter2.predicate.FilterApi.eq;
import static org.apache.parquet.filter2.predicate.FilterApi.longColumn;
import static org.apache.parquet.filter2.predicate.FilterApi.lt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.DecoderException;
import dev.inlay.pages.sandbox.DecoderPolicy;
import dev.inlay.parquet.FileDescription;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.ScanStats;
import dev.inlay.parquet.testing.MemoryFile;
import dev.inlay.parquet.testing.Table;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class FallbackTest {
  private static final Table TABLE = Scans.events(12_000);
  private static final ReadOptions STRICT = ReadOptions.DEFAULT.withStrict(true);
  private static final ReadOptions NO_DECODERS =
      ReadOptions.DEFAULT.withPolicy(DecoderPolicy.none());
  private static MemoryFile dual;
  private static MemoryFile compact;

  @BeforeAll
  static void write() throws IOException {
    dual = Scans.write(TABLE, Scans.options(Layout.DUAL, 6000, 600));
    compact = Scans.write(TABLE, Scans.options(Layout.COMPACT, 6000, 600));
  }

  private static FileDescription describe(MemoryFile input) throws IOException {
    try (InlayFile file = InlayFile.open(input)) {
      return file.describe();
    }
  }

  private static MemoryFile flip(MemoryFile input, long offset) {
    byte[] bytes = input.bytes().clone();
    bytes[(int) offset] ^= 1;
    return new MemoryFile(bytes);
  }

  /** Spoils page 5 of a column in the second row group. */
  private static MemoryFile damage(MemoryFile input, int column) throws IOException {
    var chunk = describe(input).rowGroups().get(1).columns().get(column).embedded();
    long pages = chunk.length() - chunk.headLength();
    return flip(input, chunk.offset() + chunk.headLength() + pages * 11 / 20);
  }

  @Test
  void aFaultInTheMiddleOfAChunkLosesAndRepeatsNoRow() throws IOException {
    var predicate =
        and(lt(longColumn("key"), 1L << 30), eq(binaryColumn("colour"), Binary.fromString("red")));
    long[] passing = FilterPropertyTest.stockRows(dual, predicate);
    for (int column = 1; column < 4; column++) {
      try (InlayFile file = InlayFile.open(damage(dual, column))) {
        for (int threads : new int[] {1, 3}) {
          ScanStats stats =
              Scans.run(file.scan().batchRows(250), threads).assertAllOf(TABLE).stats();
          assertThat(stats.fallbacks()).isEqualTo(1);
          assertThat(stats.standardPages()).isBetween(1L, 10L);
          assertThat(stats.sandboxPages()).isGreaterThanOrEqualTo(70);
          stats =
              Scans.run(file.scan().filter(predicate), threads)
                  .assertRowsOf(TABLE, passing)
                  .stats();
          assertThat(stats.fallbacks()).isEqualTo(1);
        }
      }
    }
  }

  @Test
  void withNoFallbackTheErrorNamesFileRowGroupColumnPageAndDecoder() throws IOException {
    FileDescription description = describe(compact);
    String hash = description.rowGroups().get(1).columns().get(3).embedded().decoder().hex();
    for (MemoryFile input : new MemoryFile[] {compact, dual}) {
      try (InlayFile file = InlayFile.open(damage(input, 3), STRICT)) {
        assertThatThrownBy(() -> Scans.run(file.scan(), 2))
            .isInstanceOf(CorruptDataException.class)
            .hasMessageStartingWith("memory.parquet, row group 1, column note, page 5, decoder ")
            .hasMessageContaining(hash);
      }
    }
  }

  @Test
  void aRefusedDecoderLeavesTheStandardPagesOrAnError() throws IOException {
    try (InlayFile file = InlayFile.open(dual, NO_DECODERS)) {
      ScanStats stats = Scans.run(file.scan()).assertAllOf(TABLE).stats();
      assertThat(stats.sandboxPages()).isZero();
      assertThat(stats.fallbacks()).isEqualTo(2 * 4);
      assertThatThrownBy(() -> Scans.run(file.withOptions(NO_DECODERS.withStrict(true)).scan()))
          .isInstanceOf(DecoderException.class);
    }
    try (InlayFile file = InlayFile.open(compact, NO_DECODERS)) {
      assertThatThrownBy(() -> Scans.run(file.scan()))
          .isInstanceOf(DecoderException.class)
          .hasMessageContainingAll("column id, head page, decoder ", "policy");
    }
  }

  @Test
  void askingForTheStandardCopyIsNoFallback() throws IOException {
    try (InlayFile file = InlayFile.open(dual, STRICT.withCopy(ReadOptions.Copy.STANDARD))) {
      Scans.run(file.scan()).assertAllOf(TABLE).assertReadAs(Layout.STANDARD);
    }
  }

  @Test
  void damagedMetadataOfOursLeavesADualFilesStandardPages() throws IOException {
    int damaged = 0;
    for (FileDescription.Region region : describe(dual).regions()) {
      boolean isIndex = region.kind() == FileDescription.Region.Kind.INDEX;
      if (isIndex || region.kind() == FileDescription.Region.Kind.PAGE_INDEX) {
        try (InlayFile file = InlayFile.open(flip(dual, region.offset() + region.length() / 2))) {
          Scans.Result one = Scans.run(file.scan().filter(eq(longColumn("id"), 7000L)));
          damaged += one.assertRowsOf(TABLE, 7000).stats().fallbacks() > 0 ? 1 : 0;
        }
      }
    }
    // The index, the column index of id, and the offset index of each column.
    assertThat(damaged).isEqualTo(1 + 1 + 4);
  }

  @Test
  void aDamagedBloomFilterIsNotTrustedAfterFallingBack() throws IOException {
    MemoryFile input =
        Scans.write(TABLE, Scans.options(Layout.DUAL, 12_000, 600).withBloomFilter("id"));
    for (FileDescription.Region region : describe(input).regions()) {
      if (region.kind() == FileDescription.Region.Kind.BLOOM_FILTER) {
        int start = (int) region.offset();
        Arrays.fill(input.bytes(), start + 32, start + (int) region.length(), (byte) 0);
      }
    }
    try (InlayFile file = InlayFile.open(input)) {
      Scans.Result one = Scans.run(file.scan().filter(eq(longColumn("id"), 7000L)));
      assertThat(one.assertRowsOf(TABLE, 7000).stats().fallbacks()).isEqualTo(1);
    }
  }

  @Test
  void withoutItsTrailerACompactFileStillReadsAndADualFileIsStandard() throws IOException {
    for (MemoryFile input : new MemoryFile[] {compact, dual}) {
      byte[] bytes = input.bytes().clone();
      for (FileDescription.Region region : describe(input).regions()) {
        if (region.kind() != FileDescription.Region.Kind.FOOTER) {
          Arrays.fill(
              bytes, (int) region.offset(), (int) (region.offset() + region.length()), (byte) 0);
        }
      }
      Layout expected = input.equals(compact) ? Layout.COMPACT : Layout.STANDARD;
      try (InlayFile file = InlayFile.open(new MemoryFile(bytes))) {
        assertThat(file.layout()).isEqualTo(expected);
        Scans.run(file.scan(), 2).assertAllOf(TABLE).assertReadAs(expected);
        Scans.run(file.scan().rows(3, 4000, 11_999)).assertRowsOf(TABLE, 3, 4000, 11_999);
        assertThat(file.describe().decoders()).allMatch(decoder -> decoder.size() > 0);
      }
    }
  }
}
