package dev.inlay.parquet.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.BatchWriter;
import dev.inlay.parquet.Converter;
import dev.inlay.parquet.FileDescription;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.Verifier;
import dev.inlay.parquet.VerifyReport;
import dev.inlay.parquet.WriteOptions;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.io.InputFile;

/** Writes, converts and reads tables with Inlay. */
public final class Tables {
  /** With a copy of every chunk, so that whatever reads it runs the sandbox. */
  public static final WriteOptions DUAL = WriteOptions.DEFAULT.withEmbedAll();

  public static final WriteOptions COMPACT = DUAL.withLayout(Layout.COMPACT);
  public static final WriteOptions STANDARD = DUAL.withLayout(Layout.STANDARD);

  private Tables() {}

  public static MemoryFile write(Table table, WriteOptions options) throws IOException {
    var file = new MemoryFile();
    try (var writer = BatchWriter.create(file, table.schema(), options)) {
      writer.write(table.columns());
      writer.finish();
    }
    return file;
  }

  public static MemoryFile convert(InputFile input, WriteOptions options) throws IOException {
    var output = new MemoryFile();
    Converter.convert(input, output, options);
    return output;
  }

  /** Also requires that nothing fell back, and that the sandbox ran if any chunk is embedded. */
  public static Table read(InputFile input) throws IOException {
    try (InlayFile file = InlayFile.open(input);
        Scan scan = file.scan().build()) {
      Table table = collect(file, scan);
      boolean embeds =
          file.describe().rowGroups().stream()
              .flatMap(group -> group.columns().stream())
              .anyMatch(copies -> copies.embedded() != null);
      assertThat(scan.stats().sandboxPages() > 0).isEqualTo(embeds);
      assertThat(scan.stats().fallbacks()).isZero();
      return table;
    }
  }

  /** The rest of a scan of all columns. */
  public static Table collect(InlayFile file, Scan scan) throws IOException {
    List<VectorBuilder> columns = Table.builders(file.schema().messageType());
    for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
      for (int i = 0; i < columns.size(); i++) {
        columns.get(i).addAll(batch.column(i));
      }
    }
    return Table.of(file.schema().messageType(), columns);
  }

  public static FileDescription describe(InputFile input) throws IOException {
    try (InlayFile file = InlayFile.open(input)) {
      return file.describe();
    }
  }

  public static VerifyReport verify(InputFile input) throws IOException {
    try (InlayFile file = InlayFile.open(input)) {
      return Verifier.verify(file);
    }
  }
}
