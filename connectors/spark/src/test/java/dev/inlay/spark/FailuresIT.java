package dev.inlay.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.pages.encoding.Encodings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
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

  private void ignoreCorruptFiles(String firstApiSources) {
    spark.conf().set("spark.sql.files.ignoreCorruptFiles", true);
    spark.conf().set("spark.sql.sources.useV1SourceList", firstApiSources);
  }

  @Test
  void aDualFileFallsBackWhenItsDecoderIsRefusedUnlessStrict() {
    String dual = write(data(), "dual");
    ignoreCorruptFiles("");

    Result result = run(inlay().option("Decoders", "none").load(dual));
    assertThat(result.rows()).isEqualTo(rows(data()));
    assertThat(result.metric("inlayFallbacks")).isPositive();
    assertThat(result.metric("inlaySandboxPages")).isZero();
    assertThatThrownBy(
            () -> rows(inlay().option("decoders", "none").option("strict", true).load(dual)))
        .hasStackTraceContaining("DecoderException");
  }

  @Test
  void aSessionsPolicyHoldsAndAnAllowListOpensIt() {
    String compact = write(data(), "compact");
    String builtIn = Encodings.builtIn().automatic().get(0).module().hash().hex();
    spark.conf().set("inlay.decoders", "none");

    assertThatThrownBy(() -> rows(inlay().load(compact))).hasStackTraceContaining(builtIn);
    assertThat(run(inlay().option("decoders", builtIn).load(compact)).fromSandbox().rows())
        .hasSize(2000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "inlay"})
  void ignoringCorruptFilesHidesNoRefusal(String firstApiSources) {
    String compact = write(data(), "compact");
    ignoreCorruptFiles(firstApiSources);

    assertThatThrownBy(() -> rows(inlay().option("decoders", "none").load(compact)))
        .hasStackTraceContaining("DecoderException");
    assertThatThrownBy(() -> rows(inlay().option("decoders", "nnoe").load(compact)))
        .hasMessageContaining("inlay.decoders");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "inlay"})
  void ignoringCorruptFilesHidesNoNewerFormat(String firstApiSources) throws IOException {
    String newer =
        changed(
            file -> {
              int footer = file.limit() - 8 - file.getInt(file.limit() - 8);
              int containerVersion = footer - 12;
              file.putShort(containerVersion, (short) 2);
            });
    ignoreCorruptFiles(firstApiSources);

    assertThatThrownBy(() -> rows(inlay().load(newer)))
        .hasStackTraceContaining("NewerFormatException");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "inlay"})
  void aDamagedFileFailsUnlessCorruptFilesAreIgnored(String firstApiSources) throws IOException {
    String damaged = changed(file -> file.putLong(file.limit() - 8000, 0));

    assertThatThrownBy(() -> rows(inlay().load(damaged)))
        .hasStackTraceContaining("CorruptDataException");
    ignoreCorruptFiles(firstApiSources);
    assertThat(rows(inlay().load(damaged, path("compact")))).isEqualTo(rows(data()));
  }
}
