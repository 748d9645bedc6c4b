package dev.inlay.compat;

import dev.inlay.parquet.Converter;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.parquet.hadoop.InlayGroupWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;

/** The ways to write the same rows with the same settings. */
enum Variant {
  /** Written by parquet-java: what the others are held to. */
  STOCK,
  STANDARD,
  /** Dual with a copy of every chunk. */
  DUAL,
  /** Dual with default settings, which choose the chunks to copy. */
  LEAN,
  /** The stock file, converted to dual with a copy of every chunk. */
  CONVERTED,
  COMPACT,
  /** A foreign file, inside the Parquet file. */
  WRAPPED,
  /** A foreign file, beside the Parquet file. */
  SIDECAR;

  /** Those that can hold any table. */
  static final List<Variant> ENCODED = List.of(STOCK, STANDARD, DUAL, LEAN, CONVERTED, COMPACT);

  static final int ROW_GROUP_ROWS = 120;
  private static final int PAGE_ROWS = 50;

  /** Whether embedded columns have no standard copy. */
  boolean needsInlay() {
    return this == COMPACT || this == WRAPPED || this == SIDECAR;
  }

  void write(Table table, CompressionCodecName codec, List<Group> rows, Path file)
      throws IOException {
    if (this == WRAPPED || this == SIDECAR) {
      RecordsFormat.wrap(rows, file, this == SIDECAR);
      return;
    }
    if (this == CONVERTED) {
      Path stock = file.resolveSibling(file.getFileName() + ".stock");
      STOCK.write(table, codec, rows, stock);
      convert(table, stock, file);
      Files.delete(stock);
      return;
    }
    try (ParquetWriter<Group> writer =
        this == STOCK ? stockWriter(table, codec, file) : inlayWriter(table, codec, file)) {
      for (Group row : rows) {
        writer.write(row);
      }
    }
  }

  private static ParquetWriter<Group> stockWriter(
      Table table, CompressionCodecName codec, Path file) throws IOException {
    return ExampleParquetWriter.builder(new LocalOutputFile(file))
        .withType(table.schema())
        .withCompressionCodec(codec)
        .withRowGroupRowCountLimit(ROW_GROUP_ROWS)
        .withPageRowCountLimit(PAGE_ROWS)
        .withMinRowCountForPageSizeCheck(1)
        .build();
  }

  private ParquetWriter<Group> inlayWriter(Table table, CompressionCodecName codec, Path file)
      throws IOException {
    InlayGroupWriter.Builder builder =
        InlayGroupWriter.builder(new LocalOutputFile(file))
            .withType(table.schema())
            .withCompressionCodec(codec)
            .withRowGroupRowCountLimit(ROW_GROUP_ROWS)
            .withPageRowCountLimit(PAGE_ROWS)
            .withMinRowCountForPageSizeCheck(1)
            .withLayout(this == LEAN ? Layout.DUAL : Layout.valueOf(name()));
    if (this == DUAL) {
      builder.withEmbedAll();
    }
    if (this != STANDARD) {
      table.encodings().forEach(builder::withEncoding);
    }
    if (this == COMPACT) {
      for (String column : table.standardColumns()) {
        builder.withEncoding(column, WriteOptions.STANDARD_ENCODING);
      }
    }
    return builder.build();
  }

  private static void convert(Table table, Path stock, Path file) throws IOException {
    WriteOptions options = WriteOptions.DEFAULT.withEmbedAll().withPageRows(PAGE_ROWS);
    for (Map.Entry<String, String> forced : table.encodings().entrySet()) {
      options = options.withEncoding(forced.getKey(), forced.getValue());
    }
    Converter.convert(new LocalInputFile(stock), new LocalOutputFile(file), options);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
