package dev.inlay.duckdb;

import dev.inlay.parquet.Column;
import dev.inlay.parquet.nested.Shape;
import dev.inlay.tables.RowGroupScan;
import dev.inlay.tables.Table;
import dev.inlay.tables.TableScan;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One execution of {@code read_inlay}, from which DuckDB's threads take row groups. */
final class SharedScan implements Closeable {
  final List<Shape> shapes;
  final List<FieldType> types;
  final ReadCounters counters;
  final long mostThreads;
  private final TableScan scan;
  private long taken;

  /** A row group, and its place among those of the scan. */
  record Share(RowGroupScan rows, long position) {}

  SharedScan(Table table, TableScan scan, List<FieldType> types, ReadCounters counters) {
    List<Integer> leaves = scan.columns().stream().map(Column::index).toList();
    this.shapes = Shape.of(table.schema().messageType(), leaves);
    this.types = types;
    this.counters = counters;
    this.mostThreads = Math.max(1, table.rowGroupCount());
    this.scan = scan;
  }

  synchronized @Nullable Share next() throws IOException {
    RowGroupScan rows = scan.nextRowGroup();
    return rows == null ? null : new Share(rows, taken++);
  }

  @Override
  public void close() throws IOException {
    counters.addFiles(scan.filesRead());
    scan.close();
  }
}
