package dev.inlay.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.pages.encoding.Encodings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.function.Consumer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailuresIT extends SparkFixture {
  private Dataset<Row> data() {
    return table(2000, "xxhash64(id) AS noise");
  }

  /** A changed copy of a compact file, which Hadoop has no checksum file for. */
  private String changed(Consumer<ByteBuffer> change) throws IOException {
    byte[] bytes = Files.readAllBytes(parquetFiles(write(data(), "compact")).get(0));
    change.accept(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN));
    return Files.write(Path.of(path("changed.parquet")), bytes).toString();
  }

  private void ignoreCorruptFiles() {
    spark.conf().set("spark.sql.files.ignoreCorruptFiles", true);
  }

  @Test
  void aDualFileFallsBackWhenItsDecoderIsRefusedUnlessStrict() {
    String dual = write(data(), "dual");
    ignoreCorruptFiles();

    Result result = run(inlay().option("Decoders", "none").load(dual));
    assertThat(result.rows()).isEqualTo(rows(data()));
    assertThat(result.metric("inlayFallbacks")).isPositive();
    assertThat(result.metric("inlaySandboxPages")).isZero();
    assertThatThrownBy(
            () -> rows(inlay().option("decoders", "none").option("strict", true).load(dual)))
        .hasStackTraceContaining("DecoderException");
  }

  @ParameterizedTest
  @ValueSource(strings = {"inlay.decoders", "spark.hadoop.inlay.decoders"})
  void aSessionsPolicyHoldsAndAnAllowListOpensIt(String key) {
    String compact = write(data(), "compact");
    String builtIn = Encodings.builtIn().automatic().get(0).module().hash().hex();
    spark.conf().set(key, "none");

    assertThatThrownBy(() -> rows(inlay().load(compact))).hasStackTraceContaining(builtIn);
    assertThat(run(inlay().option("decoders", builtIn).load(compact)).fromSandbox().rows())
        .hasSize(2000);
  }

  @Test
  void ignoringCorruptFilesHidesNoRefusal() {
    String compact = write(data(), "compact");
    ignoreCorruptFiles();

    assertThatThrownBy(() -> rows(inlay().option("decoders", "none").load(compact)))
        .hasStackTraceContaining("DecoderException");
    assertThatThrownBy(() -> rows(inlay().option("decoders", "nnoe").load(compact)))
        .hasMessageContaining("inlay.decoders");
  }

  @Test
  void ignoringCorruptFilesHidesNoNewerFormat() throws IOException {
    String newer =
        changed(
            file -> {
              int footer = file.limit() - 8 - file.getInt(file.limit() - 8);
              int containerVersion = footer - 12;
              file.putShort(containerVersion, (short) 2);
            });
    ignoreCorruptFiles();

    assertThatThrownBy(() -> rows(inlay().load(newer)))
        .hasStackTraceContaining("NewerFormatException");
  }

  @Test
  void ignoringCorruptFilesHidesNoNewerEncoding() {
    String newer = resource("encoding-10.parquet");
    ignoreCorruptFiles();

    assertThatThrownBy(() -> rows(inlay().load(newer)))
        .hasStackTraceContaining("NewerFormatException");
  }

  @Test
  void ignoringCorruptFilesHidesNoTypeThatDoesNotFit() {
    String written = write(table(3, "id"), "compact");
    ignoreCorruptFiles();

    assertThatThrownBy(() -> rows(inlay().schema("id string").load(written)))
        .hasStackTraceContaining("column id cannot be read as string");
  }

  @Test
  void aFileReplacedAfterListingIsReadWholeOrRefused() throws IOException {
    Path file = Path.of(path("listed.parquet"));
    Files.copy(parquetFiles(write(data(), "compact")).get(0), file);
    Dataset<Row> listed = inlay().load(file.toString());
    Path larger = parquetFiles(write(table(9000, "xxhash64(id) AS noise"), "dual")).get(0);
    Files.copy(larger, file, StandardCopyOption.REPLACE_EXISTING);
    ignoreCorruptFiles();

    assertThat(listed.count()).isEqualTo(9000);
    spark.conf().set("spark.sql.files.maxPartitionBytes", 10_000);
    assertThatThrownBy(listed::count).hasStackTraceContaining("FileChangedException");
  }

  @Test
  void aReplacementOfTheSameLengthIsNoticedToo() throws IOException {
    Path file = Path.of(changed(bytes -> {}));
    Files.setLastModifiedTime(file, FileTime.fromMillis(1_700_000_000_250L));
    spark.conf().set("spark.sql.files.maxPartitionBytes", 10_000);
    Dataset<Row> listed = inlay().load(file.toString());
    assertThat(listed.count()).isEqualTo(2000);

    Files.setLastModifiedTime(file, FileTime.fromMillis(1_700_000_000_750L));

    assertThatThrownBy(listed::count).hasStackTraceContaining("FileChangedException");
  }

  @Test
  void aDamagedFileFailsUnlessCorruptFilesAreIgnored() throws IOException {
    String damaged = changed(file -> file.putLong(file.limit() - 8000, 0));

    assertThatThrownBy(() -> rows(inlay().load(damaged)))
        .hasStackTraceContaining("CorruptDataException");
    ignoreCorruptFiles();
    assertThat(rows(inlay().load(damaged, path("compact")))).isEqualTo(rows(data()));
  }
}
