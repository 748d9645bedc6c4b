package dev.inlay.compat;

import static org.apache.parquet.hadoop.metadata.CompressionCodecName.SNAPPY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.encoding.Encodings;
import dev.inlay.pages.sandbox.DecoderModule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.rewrite.MaskMode;
import org.apache.parquet.hadoop.rewrite.ParquetRewriter;
import org.apache.parquet.hadoop.rewrite.RewriteOptions;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** parquet-java's tools that copy column chunks as bytes, run over our files. */
class RewritesTest {
  private static final Table TABLE = Tables.TYPES;
  private static final int ROWS = Variant.ROW_GROUP_ROWS + 30;

  @TempDir Path folder;
  private Path output;

  @BeforeEach
  void nameOutput() {
    output = folder.resolve("output.parquet");
  }

  @ParameterizedTest
  @EnumSource(names = {"DUAL", "COMPACT"})
  void aCopyReadsWhole(Variant variant) throws IOException {
    rewrite(write(variant), options -> options);

    assertHolds(TABLE, ROWS, variant == Variant.COMPACT);
  }

  @ParameterizedTest
  @EnumSource(names = {"DUAL", "COMPACT"})
  void prunedColumnsAreGoneAndTheRestKeepTheirValues(Variant variant) throws IOException {
    List<String> pruned = List.of("label", "medium", "single");
    rewrite(write(variant), options -> options.prune(pruned));

    assertHolds(
        TABLE.keepColumns(name -> !pruned.contains(name)), ROWS, variant == Variant.COMPACT);
  }

  @ParameterizedTest
  @ValueSource(strings = {"label", "wide"})
  void aMaskedColumnOfADualFileNeverShowsItsOldValues(String column) throws IOException {
    rewrite(write(Variant.DUAL), options -> options.mask(Map.of(column, MaskMode.NULLIFY)));

    assertHolds(TABLE.mapColumn(column, value -> null), ROWS, false);
  }

  @Test
  void maskingACompactFileFailsLoudlyBecauseItDecodesPages() throws IOException {
    List<Path> compact = write(Variant.COMPACT);

    assertThatThrownBy(
            () -> rewrite(compact, options -> options.mask(Map.of("wide", MaskMode.NULLIFY))))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("PageHeader");
  }

  @ParameterizedTest
  @CsvSource({"DUAL, DUAL", "STOCK, DUAL", "COMPACT, COMPACT", "COMPACT, STOCK", "DUAL, COMPACT"})
  void aMergeReadsWhole(Variant first, Variant second) throws IOException {
    rewrite(write(first, second), options -> options);

    assertHolds(TABLE, 2 * ROWS, first == Variant.COMPACT || second == Variant.COMPACT);
  }

  @ParameterizedTest
  @CsvSource({"DUAL, DUAL", "STOCK, DUAL", "COMPACT, COMPACT", "COMPACT, STOCK", "DUAL, COMPACT"})
  void appendedFilesReadWhole(Variant first, Variant second) throws IOException {
    try (ParquetFileWriter writer =
        new ParquetFileWriter(
            new LocalOutputFile(output),
            TABLE.schema(),
            ParquetFileWriter.Mode.CREATE,
            ParquetWriter.DEFAULT_BLOCK_SIZE,
            0,
            null,
            ParquetProperties.builder().build())) {
      writer.start();
      for (Path input : write(first, second)) {
        writer.appendFile(new LocalInputFile(input));
      }
      writer.end(Map.of());
    }

    assertHolds(TABLE, 2 * ROWS, first == Variant.COMPACT || second == Variant.COMPACT);
  }

  @Test
  void aReaderThatHasNeverSeenTheDecoderFindsItBehindStandardRowGroups() throws Exception {
    rewrite(write(Variant.STOCK, Variant.COMPACT), options -> options);

    assertThat(FreshReader.read(output)).isEqualTo(Rows.of(TABLE.rows(0, 2 * ROWS)));
  }

  @Test
  void aDecoderPrunedAwayIsNamedAndCanBeSupplied() throws Exception {
    // A small file holds its decoder once, in the first embedded chunk.
    rewrite(write(Variant.COMPACT), options -> options.prune(List.of("amount")));
    DecoderModule decoder =
        Encodings.installed().named("auto", ColumnType.of(PhysicalType.INT64, 0, 0)).module();
    Path module = Files.write(folder.resolve("decoder.wasm"), decoder.bytes());
    Table rest = TABLE.keepColumns(name -> !name.equals("amount"));

    assertThat(FreshReader.read(output))
        .singleElement()
        .asString()
        .contains("DecoderException", "output.parquet", decoder.name(), decoder.hash().hex());
    assertThat(FreshReader.read(output, module)).isEqualTo(Rows.of(rest.rows(0, ROWS)));
  }

  /** One file of each variant, with consecutive rows. */
  private List<Path> write(Variant... variants) throws IOException {
    List<Path> files = new ArrayList<>();
    for (Variant variant : variants) {
      Path file = folder.resolve("input-" + files.size() + ".parquet");
      variant.write(TABLE, SNAPPY, TABLE.rows(files.size() * ROWS, ROWS), file);
      files.add(file);
    }
    return files;
  }

  private void rewrite(List<Path> inputs, UnaryOperator<RewriteOptions.Builder> settings)
      throws IOException {
    RewriteOptions.Builder options =
        new RewriteOptions.Builder(
            new Configuration(),
            inputs.stream().map(Records::hadoop).toList(),
            Records.hadoop(output));
    try (ParquetRewriter rewriter = new ParquetRewriter(settings.apply(options).build())) {
      rewriter.processBlocks();
    }
  }

  private void assertHolds(Table table, int rows, boolean embedded) throws IOException {
    Records records = Records.read(output);

    assertThat(records.rows()).isEqualTo(Rows.of(table.rows(0, rows)));
    assertThat(records.counters().sandboxPages() > 0).as("the sandbox ran").isEqualTo(embedded);
  }
}
