package dev.inlay.duckdb;

import dev.inlay.parquet.Column;
import dev.inlay.parquet.InlayFile;
import dev.inlay.tables.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the times and timestamps that DuckDB gives a zone. The format says that a converted type
 * alone means UTC, but older writers used it for local times too, and DuckDB reads it so.
 */
final class ZonedColumns {
  private ZonedColumns() {}

  /** The indexes of those leaves in the table's schema. */
  static BitSet of(Table table) throws IOException {
    var zoned = new BitSet();
    var byFile = new HashMap<Integer, List<Column>>();
    for (Column column : table.schema().columns()) {
      if (column.leafType().isUtc()) {
        zoned.set(column.index());
      }
      // A snapshot declares its types, whatever its files say.
      if (column.leafType().isUtc() && table.snapshot().isEmpty()) {
        table
            .source(column)
            .ifPresent(
                source ->
                    byFile.computeIfAbsent(source.file(), file -> new ArrayList<>()).add(column));
      }
    }
    for (Map.Entry<Integer, List<Column>> columns : byFile.entrySet()) {
      try (InlayFile file = table.openFile(columns.getKey())) {
        for (Column column : columns.getValue()) {
          Column stored = table.source(column).orElseThrow().column();
          zoned.set(column.index(), !file.hasOnlyConvertedType(stored));
        }
      }
    }
    return zoned;
  }
}
