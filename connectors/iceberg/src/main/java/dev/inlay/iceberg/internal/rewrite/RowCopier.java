package dev.inlay.iceberg.internal.rewrite;

import dev.inlay.iceberg.internal.scan.IcebergFile;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.BatchWriter;
import dev.inlay.parquet.FileDescription;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.Schema;
import dev.inlay.parquet.WriteOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.OutputFile;

/** Writes a data file's live rows, with the lineage that they had from their place in it. */
final class RowCopier {
  private static final Set<String> KEPT_CODECS =
      Set.of("UNCOMPRESSED", "SNAPPY", "GZIP", "LZ4_RAW");

  private final IcebergFile file;
  private final InlayFile input;
  private final BitSet deleted;
  private final RowLineage lineage;
  private final RowChecksum written = new RowChecksum();

  RowCopier(IcebergFile file, InlayFile input, BitSet deleted) throws IOException {
    this.file = file;
    this.input = input;
    this.deleted = deleted;
    this.lineage = new RowLineage(file, input);
  }

  IcebergFile file() {
    return file;
  }

  InlayFile input() {
    return input;
  }

  /** If not, the file can be converted chunk by chunk. */
  boolean changesRows() {
    return !deleted.isEmpty() || lineage.isInherited();
  }

  void writeTo(OutputFile output, WriteOptions asked, LongConsumer rowsDone) throws IOException {
    Schema schema = lineage.schema();
    List<VectorBuilder> builders =
        schema.columns().stream().map(column -> new VectorBuilder(column.type())).toList();
    try (BatchWriter writer =
        BatchWriter.createLike(output, schema, input, input.metadata().keySet(), options(asked))) {
      for (int group = 0; group < input.rowGroupCount(); group++) {
        try (Scan scan = input.scan().rowGroups(group).build()) {
          for (Batch batch; (batch = scan.next()) != null; ) {
            List<ColumnVector> vectors = live(batch, builders);
            if (vectors.get(0).rowCount() > 0) {
              written.add(vectors);
              writer.write(vectors);
            }
            rowsDone.accept(batch.rowNumber(0) + batch.rowCount());
          }
        }
        if (asked.rowGroupRows().isEmpty()) {
          writer.endRowGroup();
        }
      }
      writer.finish();
    }
  }

  private WriteOptions options(WriteOptions asked) throws IOException {
    WriteOptions options = asked;
    if (asked.layout() == Layout.DUAL) {
      // Hardly any query reads them.
      for (String column : lineage.columnNames()) {
        options = options.withEncoding(column, WriteOptions.STANDARD_ENCODING);
      }
    }
    FileDescription.StandardChunk first =
        input.describe().rowGroups().get(0).columns().get(0).standard();
    String codec = first == null ? "" : first.codec().toUpperCase(Locale.ROOT);
    return asked.codec().isEmpty() && KEPT_CODECS.contains(codec)
        ? options.withCodec(CompressionCodecName.valueOf(codec))
        : options;
  }

  private List<ColumnVector> live(Batch batch, List<VectorBuilder> builders) {
    List<ColumnVector> vectors = lineage.complete(batch);
    long first = batch.rowNumber(0);
    int next = deleted.isEmpty() ? -1 : deleted.nextSetBit((int) first);
    if (next < 0 || next >= first + batch.rowCount()) {
      return vectors;
    }
    int[] rows =
        IntStream.range(0, batch.rowCount())
            .filter(row -> !deleted.get((int) first + row))
            .toArray();
    List<ColumnVector> kept = new ArrayList<>();
    for (int column = 0; column < vectors.size(); column++) {
      VectorBuilder builder = builders.get(column);
      builder.clear();
      builder.addRows(vectors.get(column), rows, rows.length);
      kept.add(builder.view());
    }
    return kept;
  }

  /** The problems, if the output does not give back what was written. */
  List<String> compare(InlayFile output) throws IOException {
    var read = new RowChecksum();
    try (Scan scan = output.scan().build()) {
      for (Batch batch; (batch = scan.next()) != null; ) {
        read.add(IntStream.range(0, batch.columns().size()).mapToObj(batch::column).toList());
      }
    }
    return read.values().equals(written.values())
            && output.rowCount() == input.rowCount() - deleted.cardinality()
        ? List.of()
        : List.of("its replacement has other rows");
  }
}
