package dev.inlay.compat.faulty;

import static dev.inlay.compat.faulty.HandMadeFile.decoder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import dev.inlay.pages.DecoderException;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.ScanBuilder;
import dev.inlay.parquet.Verifier;
import dev.inlay.parquet.hadoop.InlayGroupReader;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.io.LocalInputFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Small files in which no one call is too costly, but all of them together are. */
@Timeout(60)
class CostlyFileTest {
  private static final String BURN = "(call $burn (i32.const 4000000))";

  /** Keeps the address of 4 MiB of its own at address 0. */
  private static final String GROW =
      "(i32.store (i32.const 0) (i32.shl (memory.grow (i32.const 64)) (i32.const 16)))";

  private static final String SHAREABLE =
      "(func (export \"inlay_shareable\") (result i32) (i32.const 1))";

  @TempDir Path folder;

  static List<Arguments> costly() {
    HandMadeFile decoding = HandMadeFile.of(decoder("", "", BURN));
    String start = "(func $start " + BURN + ") (start $start)";
    String fill = "(memory.fill (i32.load (i32.const 0)) (i32.const 1) (i32.const 0x400000))";
    String copy = "(memory.copy (i32.load (i32.const 0)) (i32.const 0) (i32.const 0x400000))";
    String grow = "(drop (memory.grow (i32.const 1000)))";
    String oneValue =
        "(i64.store (i32.load offset=124 (local.get $call)) (i64.shl (i64.load32_u offset=76 (local.get $call)) (i64.const 32)))";
    return List.of(
        argumentSet("pages", decoding.times(1, 1, 200)),
        argumentSet("columns", decoding.times(1, 50, 1)),
        argumentSet("row groups", decoding.times(50, 1, 1)),
        argumentSet("opening", HandMadeFile.of(decoder(SHAREABLE, BURN, "")).times(7, 7, 1)),
        argumentSet("start functions", HandMadeFile.of(decoder(start, "", "")).times(50, 1, 1)),
        argumentSet("decoders", HandMadeFile.of(distinct(16, "", BURN)).times(1, 16, 1)),
        argumentSet("fills", HandMadeFile.of(decoder("", GROW, fill)).times(1, 1, 200)),
        argumentSet("copies", HandMadeFile.of(decoder("", GROW, copy)).times(1, 1, 200)),
        argumentSet("growth", HandMadeFile.of(decoder("", grow, "")).times(60, 1, 1)),
        argumentSet(
            "compiling",
            HandMadeFile.of(distinct(6, ("(func" + " nop".repeat(16_000) + ")").repeat(6), ""))
                .times(1, 6, 1)),
        argumentSet(
            "state that the decoder asks for",
            HandMadeFile.of(decoder("", needs(28, 16 << 20) + BURN, "")).times(50, 1, 1)),
        argumentSet(
            "work that long values are to pay for",
            HandMadeFile.of(decoder("", "", BURN + oneValue))
                .times(1, 1, 200)
                .withPages(1, 64 << 10)),
        argumentSet(
            "long values out of nothing",
            HandMadeFile.of(decoder("", "", needs(136, 30 << 20) + oneValue))
                .times(1, 1, 200)
                .withPages(1, 30 << 20)));
  }

  @ParameterizedTest
  @MethodSource("costly")
  void everyReaderRefusesIt(HandMadeFile costly) throws IOException {
    Path path = write(costly);
    assertThat(costly.valueCount()).isLessThan(1000);

    try (InlayFile file = InlayFile.open(path)) {
      assertRefused(file.scan());
    }
    try (var records = InlayGroupReader.builder(new LocalInputFile(path)).build()) {
      assertThatThrownBy(
              () -> {
                while (records.read() != null) {}
              })
          .hasMessageContaining("work budget");
    }
  }

  @Test
  void aLoopOverCacheMissesIsRefused() throws URISyntaxException, IOException {
    try (InlayFile file =
        InlayFile.open(Path.of(getClass().getResource("slow-loop.parquet").toURI()))) {
      assertRefused(file.scan());
    }
  }

  @Test
  void readingChunkByChunkGainsNothing() throws IOException {
    try (InlayFile file =
        InlayFile.open(write(HandMadeFile.of(decoder("", "", BURN)).times(20, 1, 1)))) {
      assertThat(rows(file.scan().rowGroups(0))).isEqualTo(1);
      assertThatThrownBy(
              () -> {
                for (int rowGroup = 1; rowGroup < 20; rowGroup++) {
                  rows(file.scan().rowGroups(rowGroup));
                }
              })
          .hasMessageContaining("work budget");
      assertThat(Verifier.verify(file).problems()).anyMatch(text -> text.contains("work budget"));
    }
  }

  @Test
  void aFileThatIsWithinItsGrantCanBeReadAnyNumberOfTimes() throws IOException {
    try (InlayFile file =
        InlayFile.open(write(HandMadeFile.of(decoder("", "", BURN)).times(3, 1, 1)))) {
      for (int read = 0; read < 10; read++) {
        assertThat(rows(file.scan())).isEqualTo(3);
      }
    }
  }

  @Test
  void returnedValuesPayForTheirWorkAndFilteredOnesDoNot() throws IOException {
    String perRow = "(call $burn (i32.mul (i32.load offset=88 (local.get $call)) (i32.const 500)))";
    HandMadeFile rows = HandMadeFile.of(decoder("", "", perRow)).times(1, 1, 20).withPages(8192, 0);

    try (InlayFile file = InlayFile.open(write(rows))) {
      assertThat(rows(file.scan())).isEqualTo(rows.valueCount());
      assertRefused(file.scan().filter(FilterApi.eq(FilterApi.intColumn("c0"), 7)));
    }
  }

  static List<Arguments> costlyToFilter() {
    String filter = "(func (export \"inlay_filter\") (param i32) (result i32) (i32.const 0))";
    String dictionary =
        """
        (func (export "inlay_dictionary") (param $call i32) (result i32) %s
          (i32.store offset=152 (local.get $call) (i32.const 0x400000))
          (i32.store offset=156 (local.get $call) (i32.const 1))
          (i32.const 0))
        """
            .formatted(needs(136, 16 << 20));
    return List.of(
        argumentSet(
            "rows that the reader tests",
            HandMadeFile.of(decoder("", "", "")).times(1, 1, 200).withPages(16 << 20, 0)),
        argumentSet(
            "rows that the decoder tests",
            HandMadeFile.of(decoder(filter, "", "")).times(1, 1, 200).withPages(16 << 20, 0)),
        argumentSet(
            "dictionaries",
            HandMadeFile.of(decoder(SHAREABLE + dictionary, "", "")).times(50, 1, 1)));
  }

  @ParameterizedTest
  @MethodSource("costlyToFilter")
  void aFilterThatNothingPassesEnds(HandMadeFile costly) throws IOException {
    try (InlayFile file = InlayFile.open(write(costly))) {
      assertRefused(file.scan().filter(FilterApi.eq(FilterApi.intColumn("c0"), -7)));
    }
  }

  /** Asks for more space unless the buffer at this offset of the call has so many bytes. */
  private static String needs(int buffer, int bytes) {
    return """
    (if (i32.lt_u (i32.load offset=%d (local.get $call)) (i32.const %d))
      (then (i32.store offset=%d (local.get $call) (i32.const %d)) (return (i32.const 1))))
    """
        .formatted(buffer + 4, bytes, buffer + 8, bytes);
  }

  private static DecoderModule[] distinct(int count, String declarations, String decode) {
    return IntStream.range(0, count)
        .mapToObj(i -> decoder("(global i32 (i32.const " + i + "))" + declarations, "", decode))
        .toArray(DecoderModule[]::new);
  }

  private Path write(HandMadeFile file) throws IOException {
    byte[] bytes = file.toBytes();
    assertThat(bytes.length).isLessThan(10_000);
    return Files.write(folder.resolve("costly.parquet"), bytes);
  }

  private static void assertRefused(ScanBuilder builder) {
    assertThatThrownBy(() -> rows(builder))
        .isInstanceOf(DecoderException.class)
        .hasMessageContaining("used up its work budget");
  }

  private static long rows(ScanBuilder builder) throws IOException {
    try (Scan scan = builder.build()) {
      long rows = 0;
      for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
        rows += batch.rowCount();
      }
      assertThat(scan.stats().sandboxPages()).isPositive();
      return rows;
    }
  }
}
