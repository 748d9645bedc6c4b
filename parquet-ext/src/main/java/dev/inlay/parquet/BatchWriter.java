package dev.inlay.parquet;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.PhysicalType;
import dev.inlay.parquet.internal.format.Footer;
import dev.inlay.parquet.internal.format.KeyValues;
import dev.inlay.parquet.internal.write.Footers;
import dev.inlay.parquet.internal.write.RowGroupWriter;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SortingColumn;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * Writes column vectors to a file of any layout. Not safe for several threads at once.
 *
 * <p>Only {@link #finish} writes a footer. Closing without it, as try-with-resources does after an
 * exception, leaves a file that no reader accepts; with an {@link AtomicOutput} it leaves none.
 */
public final class BatchWriter implements Closeable {
  private final Footer footer;
  private final Map<String, String> metadata;
  private final RowGroupWriter rowGroups;

  /** False once closed, and after any failure. */
  private boolean usable = true;

  private @Nullable List<SortingColumn> sorting;

  private BatchWriter(Footer footer, Map<String, String> metadata, RowGroupWriter rowGroups) {
    this.footer = footer;
    this.metadata = metadata;
    this.rowGroups = rowGroups;
  }

  /**
   * Creates the file.
   *
   * @throws IllegalArgumentException before that, if the options do not fit the schema
   */
  public static BatchWriter create(OutputFile output, MessageType messageType, WriteOptions options)
      throws IOException {
    return create(output, Footers.of(Schema.of(messageType)), options);
  }

  /**
   * Creates a file for rows that come from files like {@code model}. It keeps that file's bloom
   * filter columns, the given keys of its metadata, and what its writer's name means for INT96. If
   * the schema is the model's, it keeps its very bytes, with logical types that Inlay does not
   * know.
   */
  public static BatchWriter createLike(
      OutputFile output, Schema schema, InlayFile model, Set<String> keys, WriteOptions options)
      throws IOException {
    Footer from = model.tail().footer();
    Footer footer = KeyValues.retain(Footers.like(from, schema), keys::contains);
    return create(output, footer, Footers.withBloomFiltersOf(from, schema, options));
  }

  private static BatchWriter create(OutputFile output, Footer footer, WriteOptions options)
      throws IOException {
    if (footer.schema().columns().isEmpty()) {
      throw new IllegalArgumentException("the schema has no columns");
    }
    return new BatchWriter(
        footer, options.metadata(), new RowGroupWriter(output, footer.schema(), options));
  }

  public Schema schema() {
    return footer.schema();
  }

  /**
   * Adds rows. The caller may reuse the vectors' buffers as soon as this returns.
   *
   * @param vectors one for each of {@link Schema#columns}, all with the same number of rows
   */
  public void write(List<ColumnVector> vectors) throws IOException {
    check(vectors);
    begin();
    rowGroups.write(vectors);
    usable = true;
  }

  private void check(List<ColumnVector> vectors) {
    List<Column> columns = schema().columns();
    if (vectors.size() != columns.size()) {
      throw new IllegalArgumentException(
          "the schema has %d columns, but %d vectors were given"
              .formatted(columns.size(), vectors.size()));
    }
    int rows = vectors.get(0).rowCount();
    for (Column column : columns) {
      ColumnVector vector = vectors.get(column.index());
      if (!vector.type().equals(column.type())) {
        throw new IllegalArgumentException(
            "column %s needs %s, but got %s".formatted(column, column.type(), vector.type()));
      }
      if (vector.rowCount() != rows) {
        throw new IllegalArgumentException(
            "column %s has %d rows, but %s has %d"
                .formatted(column, vector.rowCount(), columns.get(0), rows));
      }
      if (vector.size() > 0 && vector.repetitionLevel(0) != 0) {
        throw new IllegalArgumentException("column " + column + " starts in the middle of a row");
      }
    }
  }

  /**
   * Makes a column categorical from the next row on: its chunks keep these entries in this order,
   * used or not, in every layout. Other values are still allowed. Readers give the order a meaning
   * only if the file's Arrow or pandas metadata makes the column a dictionary.
   *
   * <p>An open row group adds the new entries to its dictionary; call {@link #endRowGroup} first to
   * keep them apart. It ends by itself if the column had no dictionary. Booleans never have one.
   *
   * @param entries of the column's {@link ColumnType#required} type; they are copied
   */
  public void declareDictionary(Column column, ColumnVector entries) throws IOException {
    if (!schema().columns().contains(column)) {
      throw new IllegalArgumentException("the schema has no column " + column);
    }
    ColumnType type = column.type().required();
    if (!entries.type().equals(type)) {
      throw new IllegalArgumentException(
          "the dictionary of column %s needs %s, but got %s"
              .formatted(column, type, entries.type()));
    }
    begin();
    if (type.physical() != PhysicalType.BOOLEAN) {
      rowGroups.declare(Map.of(column, entries.copy()));
    }
    usable = true;
  }

  /** Records in every row group that its rows are in this order. The caller sees to that. */
  public void declareSorted(List<SortColumn> order) {
    var columns = new ArrayList<SortingColumn>();
    for (SortColumn key : order) {
      if (!schema().columns().contains(key.column())) {
        throw new IllegalArgumentException("the schema has no column " + key.column());
      }
      columns.add(new SortingColumn(key.column().index(), key.descending(), false));
    }
    sorting = columns.isEmpty() ? null : columns;
  }

  /**
   * Ends the row group here, however small it is. Does nothing if it has no rows. A dual file's
   * first half megabyte is written only once it is known whether more follows.
   */
  public void endRowGroup() throws IOException {
    begin();
    rowGroups.endRowGroup();
    usable = true;
  }

  /** The file's size so far, with an estimate for buffered rows in all their copies. */
  public long dataSize() throws IOException {
    return rowGroups.dataSize();
  }

  /** The bytes of rows held back, which {@link #endRowGroup} writes out. */
  public long bufferedBytes() {
    return rowGroups.bufferedBytes();
  }

  /** Completes and closes the file, and returns its footer. */
  public FileMetaData finish() throws IOException {
    return finish(Map.of());
  }

  /** Like {@link #finish()}, with key-value metadata that was not known at the start. */
  public FileMetaData finish(Map<String, String> moreMetadata) throws IOException {
    begin();
    try (rowGroups) {
      var all = new HashMap<>(metadata);
      all.putAll(moreMetadata);
      rowGroups.endRows().forEach(group -> group.setSorting_columns(sorting));
      rowGroups.finish(KeyValues.putAll(footer, all));
    }
    return footer.metadata();
  }

  private void begin() {
    if (!usable) {
      throw new IllegalStateException("the writer is closed, or an earlier write failed");
    }
    usable = false;
  }

  /** Abandons the file, unless it is finished. */
  @Override
  public void close() throws IOException {
    usable = false;
    rowGroups.close();
  }
}
