package dev.inlay.compat.faulty;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.pages.DecoderException;
import dev.inlay.pages.encoding.Encodings;
import dev.inlay.pages.sandbox.DecoderPolicy;
import dev.inlay.pages.sandbox.Limit;
import dev.inlay.pages.sandbox.SandboxLimits;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.ScanBuilder;
import dev.inlay.parquet.ScanStats;
import dev.inlay.parquet.Verifier;
import dev.inlay.parquet.hadoop.InlayGroupReader;
import dev.inlay.parquet.hadoop.InlayGroupWriter;
import dev.inlay.parquet.hadoop.InlayParquetReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whole files whose decoder fails in the middle of a page, in the middle of each chunk. */
@Timeout(60)
class FaultyFileTest {
  private static final MessageType SCHEMA =
      MessageTypeParser.parseMessageType("message m { required int64 row; required int64 noise; }");
  private static final int PAGE_ROWS = 100;
  private static final int BATCH_ROWS = 30;

  /** Random, so that the pages are stored uncompressed and their markers can be found. */
  private static final List<Long> NOISE = new SplittableRandom(1).longs(600).boxed().toList();

  @TempDir Path folder;
  private final PrintStream standardError = System.err;
  private final ByteArrayOutputStream log = new ByteArrayOutputStream();

  private record Result(List<Long> noise, ScanStats stats) {}

  @BeforeEach
  void captureTheLog() {
    assertThat(Runtime.getRuntime().maxMemory()).isLessThanOrEqualTo(256L << 20);
    System.setErr(new PrintStream(log, true, UTF_8));
  }

  @AfterEach
  void goodFilesStillRead() throws IOException {
    System.setErr(standardError);
    assertThat(Thread.interrupted()).as("interrupt flag").isFalse();

    Result result = read(write(Layout.COMPACT, Fault.ENDLESS_LOOP), ReadOptions.DEFAULT);

    assertThat(result.noise()).isEqualTo(NOISE);
    assertThat(result.stats().sandboxPages()).isPositive();
  }

  @ParameterizedTest
  @EnumSource
  void aDualFileFallsBackWithOneWarningAndEveryRowOnce(Fault fault) throws IOException {
    Path file = writeFaulty(Layout.DUAL, fault);

    Result result = read(file, ReadOptions.DEFAULT);

    assertThat(result.noise()).isEqualTo(NOISE);
    assertThat(result.stats().sandboxPages()).isPositive();
    assertThat(result.stats().fallbacks()).isPositive();
    assertThat(log.toString(UTF_8).lines())
        .singleElement()
        .asString()
        .contains("WARN", file.getFileName().toString(), "noise", fault.cause);
  }

  @ParameterizedTest
  @EnumSource
  void aCompactFileNamesFileColumnPageDecoderAndCause(Fault fault) throws IOException {
    Path file = writeFaulty(Layout.COMPACT, fault);
    String hash = FusedEncoding.with(fault).module().hash().hex();

    assertThatThrownBy(() -> read(file, ReadOptions.DEFAULT))
        .isInstanceOf(DecoderException.class)
        .hasMessageContainingAll(
            file.getFileName().toString(), "row group 0", "column noise", "page 1")
        .hasMessageContainingAll(FusedEncoding.NAME, hash, fault.cause);
  }

  @Test
  void aFilteredScanFallsBackToTheSameRows() throws IOException {
    Path file = writeFaulty(Layout.DUAL, Fault.WILD_POINTER);

    Result onNoise =
        read(
            file,
            ReadOptions.DEFAULT,
            scan -> scan.filter(FilterApi.gt(FilterApi.longColumn("noise"), 0L)));
    Result onRow =
        read(
            file,
            ReadOptions.DEFAULT,
            scan -> scan.filter(FilterApi.gtEq(FilterApi.longColumn("row"), 110L)));

    assertThat(onNoise.noise()).isEqualTo(NOISE.stream().filter(noise -> noise > 0).toList());
    assertThat(onRow.noise()).isEqualTo(NOISE.subList(110, NOISE.size()));
    assertThat(onNoise.stats().fallbacks()).isPositive();
    assertThat(onRow.stats().fallbacks()).isPositive();
  }

  @Test
  void theRecordReaderFallsBackAndCountsIt() throws IOException {
    Path file = writeFaulty(Layout.DUAL, Fault.LYING_COUNT);
    List<Long> noise = new ArrayList<>();
    try (InlayParquetReader<Group> reader =
        InlayGroupReader.builder(new LocalInputFile(file)).build()) {
      for (Group record = reader.read(); record != null; record = reader.read()) {
        noise.add(record.getLong("noise", 0));
      }

      assertThat(noise).isEqualTo(NOISE);
      assertThat(reader.getCounters().fallbacks()).isPositive();
    }
  }

  @Test
  void strictModeMakesAFallbackAnError() throws IOException {
    Path file = writeFaulty(Layout.DUAL, Fault.RECURSION);

    assertThatThrownBy(() -> read(file, ReadOptions.DEFAULT.withStrict(true)))
        .isInstanceOf(DecoderException.class)
        .hasMessageContaining(Fault.RECURSION.cause);
  }

  @Test
  void underThePolicyNoneNoDecoderRuns() throws IOException {
    ReadOptions none = ReadOptions.DEFAULT.withPolicy(DecoderPolicy.none());

    Result result = read(writeFaulty(Layout.DUAL, Fault.ENDLESS_LOOP), none);

    assertThat(result.noise()).isEqualTo(NOISE);
    assertThat(result.stats().sandboxPages()).isZero();
    assertThatThrownBy(() -> read(writeFaulty(Layout.COMPACT, Fault.ENDLESS_LOOP), none))
        .isInstanceOf(DecoderException.class)
        .hasMessageContaining("policy");
  }

  @ParameterizedTest
  @EnumSource(names = {"DUAL", "COMPACT"})
  void verificationReportsTheFault(Layout layout) throws IOException {
    try (InlayFile file = InlayFile.open(writeFaulty(layout, Fault.WILD_POINTER))) {
      assertThat(Verifier.verify(file).problems())
          .anySatisfy(problem -> assertThat(problem).contains("noise", Fault.WILD_POINTER.cause));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DUAL", "COMPACT"})
  void anInterruptStopsTheScanAndIsNoReasonToFallBack(Layout layout) throws IOException {
    Path file = writeFaulty(layout, Fault.ENDLESS_LOOP);
    SandboxLimits unlimited = SandboxLimits.DEFAULT.with(Limit.WORK_PER_CALL, Long.MAX_VALUE);
    CompletableFuture.delayedExecutor(300, TimeUnit.MILLISECONDS)
        .execute(Thread.currentThread()::interrupt);

    assertThatThrownBy(() -> read(file, ReadOptions.DEFAULT.withLimits(unlimited)))
        .isInstanceOf(InterruptedIOException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(log.toString(UTF_8)).isEmpty();
  }

  /** The second page of each of the two row groups fails. */
  private Path writeFaulty(Layout layout, Fault fault) throws IOException {
    byte[] bytes = Files.readAllBytes(write(layout, fault));
    FusedEncoding.lightFuses(bytes, 1, 4);
    return Files.write(folder.resolve("faulty.parquet"), bytes);
  }

  private Path write(Layout layout, Fault fault) throws IOException {
    Path file = folder.resolve("good.parquet");
    Files.deleteIfExists(file);
    try (ParquetWriter<Group> writer =
        InlayGroupWriter.builder(new LocalOutputFile(file))
            .withType(SCHEMA)
            .withLayout(layout)
            .withEmbedAll()
            .withEncodings(Encodings.installed().with(FusedEncoding.with(fault)))
            .withEncoding("row", "delta")
            .withEncoding("noise", FusedEncoding.NAME)
            .withRowGroupRowCountLimit(3 * PAGE_ROWS)
            .withPageRowCountLimit(PAGE_ROWS)
            .build()) {
      for (int row = 0; row < NOISE.size(); row++) {
        writer.write(
            new SimpleGroup(SCHEMA)
                .append("row", (long) row)
                .append("noise", NOISE.get(row).longValue()));
      }
    }
    return file;
  }

  private static Result read(Path path, ReadOptions options) throws IOException {
    return read(path, options, scan -> scan);
  }

  /** Also checks that each value arrives beside its own row's number. */
  private static Result read(Path path, ReadOptions options, UnaryOperator<ScanBuilder> settings)
      throws IOException {
    try (InlayFile file = InlayFile.open(path, options);
        Scan scan = settings.apply(file.scan().batchRows(BATCH_ROWS)).build()) {
      List<Long> noise = new ArrayList<>();
      for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
        for (int row = 0; row < batch.rowCount(); row++) {
          noise.add(batch.column(1).getLong(row));
          assertThat(noise).endsWith(NOISE.get((int) batch.column(0).getLong(row)));
        }
      }
      return new Result(noise, scan.stats());
    }
  }
}
