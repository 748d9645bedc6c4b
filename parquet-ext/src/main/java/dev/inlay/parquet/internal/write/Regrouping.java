package dev.inlay.parquet.internal.write;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.parquet.internal.format.Footer;
import dev.inlay.parquet.internal.format.KeyValues;
import dev.inlay.parquet.internal.statistics.ChunkAudit;
import dev.inlay.parquet.internal.verify.CopyViews;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SortingColumn;
import org.apache.parquet.io.OutputFile;

/** Converts a file into different row groups, which means that every chunk is encoded afresh. */
public final class Regrouping {
  private final CopyViews input;
  private final Footer footer;
  private final WriteOptions options;
  private final Repairs repairs;
  private final LongConsumer rowsDone;
  private long rows;

  public Regrouping(CopyViews input, WriteOptions options, Repairs repairs, LongConsumer rowsDone) {
    this.input = input;
    this.footer = input.file().tail().footer();
    this.options = options;
    this.repairs = repairs;
    this.rowsDone = rowsDone;
  }

  /** Returns the output's length. */
  public long writeTo(OutputFile output) throws IOException {
    WriteOptions filtered = Footers.withBloomFiltersOf(footer, footer.schema(), options);
    try (var writer = new RowGroupWriter(output, footer.schema(), filtered)) {
      try (Scan scan = input.standard().scan().build()) {
        for (int rowGroup = 0; rowGroup < input.file().rowGroupCount(); rowGroup++) {
          if (input.file().rowGroup(rowGroup).num_rows > 0) {
            writer.declare(dictionaries(rowGroup));
            copyRows(rowGroup, scan, writer);
          }
        }
      }
      keepSortingColumns(writer.endRows());
      writer.finish(KeyValues.putAll(Footers.like(footer), options.metadata()));
      return writer.dataSize();
    }
  }

  /** A chunk without a dictionary gets an empty one, to which the next chunk's can be added. */
  private Map<Column, ColumnVector> dictionaries(int rowGroup) throws IOException {
    Map<Column, ColumnVector> dictionaries = new LinkedHashMap<>();
    for (Column column : input.categoricals()) {
      ColumnVector declared = input.declaredDictionary(rowGroup, column);
      dictionaries.put(
          column, declared != null ? declared : new VectorBuilder(column.type().required()).view());
    }
    return dictionaries;
  }

  /** None of the input's statistics is kept. They are audited to say which were wrong. */
  private void copyRows(int rowGroup, Scan scan, RowGroupWriter writer) throws IOException {
    int count = footer.schema().columns().size();
    List<ChunkAudit> audits = new ArrayList<>();
    forEachColumn(
        rowGroup,
        column -> audits.add(ChunkAudit.ofFooterChunk(input.copies(rowGroup, column), count)));
    for (long end = rows + input.file().rowGroup(rowGroup).num_rows; rows < end; ) {
      Batch batch = Objects.requireNonNull(scan.next());
      forEachColumn(
          rowGroup, column -> audits.get(column.index()).add(batch.column(column.index())));
      writer.write(IntStream.range(0, count).mapToObj(batch::column).toList());
      rows += batch.rowCount();
      rowsDone.accept(rows);
    }
    forEachColumn(
        rowGroup, column -> repairs.add(rowGroup, column, audits.get(column.index()).finish()));
  }

  private interface Step {
    void run(Column column) throws IOException;
  }

  private void forEachColumn(int rowGroup, Step step) throws IOException {
    for (Column column : footer.schema().columns()) {
      try {
        step.run(column);
      } catch (InlayException e) {
        throw input.located(e, rowGroup, column);
      }
    }
  }

  /** A part of a sorted row group is sorted; parts of several need not be. */
  private void keepSortingColumns(List<RowGroup> written) throws IOException {
    int next = 0;
    long start = 0;
    long sourceStart = 0;
    for (int source = 0; source < input.file().rowGroupCount(); source++) {
      List<SortingColumn> sorting = repairs.soundSorting(input, source);
      long sourceEnd = sourceStart + input.file().rowGroup(source).num_rows;
      for (; next < written.size() && start + written.get(next).num_rows <= sourceEnd; next++) {
        written.get(next).setSorting_columns(start >= sourceStart ? sorting : null);
        start += written.get(next).num_rows;
      }
      sourceStart = sourceEnd;
    }
  }
}
