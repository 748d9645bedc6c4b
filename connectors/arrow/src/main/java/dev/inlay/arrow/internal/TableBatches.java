package dev.inlay.arrow.internal;

import dev.inlay.parquet.Batch;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.ScanStats;
import dev.inlay.parquet.Schema;
import dev.inlay.tables.RowGroupScan;
import dev.inlay.tables.Table;
import dev.inlay.tables.TableScan;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A scan of many files, taken by row groups so that each batch's dictionaries can be found. */
public final class TableBatches implements BatchSource {
  private final Table table;
  private final TableScan scan;
  private @Nullable RowGroupScan current;

  public TableBatches(Table table, TableScan scan) {
    this.table = table;
    this.scan = scan;
  }

  @Override
  public Schema schema() {
    return table.schema();
  }

  @Override
  public Map<String, @Nullable String> metadata() throws IOException {
    Map<String, @Nullable String> metadata = new HashMap<>(table.metadata());
    if (table.snapshot().isEmpty()
        && table.files().size() > 1
        && !metadata.containsKey(StoredSchema.KEY)) {
      metadata.put(StoredSchema.KEY, UnitedStoredSchema.of(table, columns()));
    }
    return metadata;
  }

  @Override
  public List<Column> columns() {
    return scan.columns();
  }

  @Override
  public @Nullable Batch next() throws IOException {
    Batch batch = current == null ? null : current.next();
    while (batch == null) {
      endRowGroup();
      current = scan.nextRowGroup();
      if (current == null) {
        return null;
      }
      batch = current.next();
    }
    return batch;
  }

  private void endRowGroup() throws IOException {
    RowGroupScan ended = current;
    current = null;
    if (ended != null) {
      ended.close();
    }
  }

  @Override
  public @Nullable Origin origin(int index) {
    RowGroupScan group = Objects.requireNonNull(current);
    Column stored = group.fileColumn(index);
    return stored == null ? null : new Origin(group.file(), group.rowGroup(), stored);
  }

  @Override
  public ScanStats stats() {
    return scan.stats();
  }

  @Override
  public void close() throws IOException {
    try (scan) {
      endRowGroup();
    }
  }
}
