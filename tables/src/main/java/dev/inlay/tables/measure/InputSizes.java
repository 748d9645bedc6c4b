package dev.inlay.tables.measure;

import dev.inlay.parquet.Column;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.tables.RowGroupScan;
import dev.inlay.tables.Table;
import dev.inlay.tables.TableScan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** What a table's files store today, added up by the table's columns. */
final class InputSizes {
  final Table table;
  final Set<String> codecs = new LinkedHashSet<>();
  final TableTotals totals;
  long uncompressedBytes;

  /** Footers, indexes and the like. */
  long otherBytes;

  /** The file, where the table has just one. */
  @Nullable FileSummary only;

  private long bytes;
  private final List<Long> standardBytesByFile = new ArrayList<>();
  private final Set<Layout> layouts = EnumSet.noneOf(Layout.class);
  private final long[] standardBytes;
  private final Set<Column> withoutStandardCopy = new HashSet<>();
  private final Set<String> storedFields = new HashSet<>();

  InputSizes(Table table) throws IOException {
    this.table = table;
    this.totals = new TableTotals(table.snapshot().isEmpty());
    this.standardBytes = new long[table.schema().columns().size()];
    try (TableScan scan = table.scan().build()) {
      for (RowGroupScan next; (next = scan.nextRowGroup()) != null; ) {
        try (RowGroupScan group = next) {
          uncompressedBytes += group.file().rowGroupBytes(group.rowGroup());
          if (group.rowGroup() == 0) {
            addFile(group);
          }
        }
      }
    }
  }

  private void addFile(RowGroupScan first) throws IOException {
    var file = new FileSummary(first.location().toString(), first.file());
    only = table.files().size() == 1 ? file : null;
    totals.add(first.location(), file);
    otherBytes += file.otherBytes();
    bytes += file.length();
    standardBytesByFile.add(file.standardBytes());
    layouts.add(file.description().layout());
    for (Column column : table.schema().columns()) {
      Column stored = first.fileColumn(column.index());
      if (stored != null) {
        ColumnSummary chunks = file.columns().get(stored.index());
        storedFields.add(column.path().get(0));
        codecs.addAll(chunks.codecs());
        standardBytes[column.index()] += chunks.standardBytes();
        if (!chunks.hasStandardCopy()) {
          withoutStandardCopy.add(column);
        }
      }
    }
  }

  Advice.Stored stored() {
    return new Advice.Stored(bytes, Set.copyOf(layouts));
  }

  /**
   * The percentage that lets one file embed as much as the table's files would. Each of those has
   * an allowance of its own, which is more than the default percentage if the file is small, and
   * pays for its own decoders out of it.
   *
   * @param shrunkTo the size of the new standard chunks against the present ones
   */
  int overhead(double shrunkTo, long decoderBytes) {
    if (standardBytesByFile.size() == 1 || layouts.contains(Layout.COMPACT)) {
      return WriteOptions.DEFAULT_OVERHEAD;
    }
    double standard = 0;
    double allowed = decoderBytes;
    for (long present : standardBytesByFile) {
      double size = present * shrunkTo;
      standard += size;
      allowed +=
          Math.max(size * WriteOptions.DEFAULT_OVERHEAD / 100, WriteOptions.LEAST_OVERHEAD_BYTES)
              - decoderBytes;
    }
    return (int) Math.max(1, Math.round(100 * allowed / Math.max(1, standard)));
  }

  /**
   * Whether there are several files, each so small that all its chunks get a copy.
   *
   * @param embeddedShare the size of embedded chunks against the present standard ones
   */
  boolean areEmbeddedWhole(double embeddedShare, long decoderBytes) {
    return standardBytesByFile.size() > 1
        && !layouts.contains(Layout.COMPACT)
        && Collections.max(standardBytesByFile) * embeddedShare + decoderBytes
            <= WriteOptions.LEAST_OVERHEAD_BYTES;
  }

  boolean allStandard() {
    return layouts.equals(Set.of(Layout.STANDARD));
  }

  /** The table's leaves, but for those that no file stores, such as partition keys. */
  List<Column> columns() {
    return table.schema().columns().stream()
        .filter(column -> storedFields.contains(column.path().get(0)))
        .toList();
  }

  /** The schema of {@link #columns}. */
  MessageType messageType() {
    MessageType all = table.schema().messageType();
    return new MessageType(
        all.getName(),
        all.getFields().stream().filter(field -> storedFields.contains(field.getName())).toList());
  }

  /** The size of a column's standard chunks, or -1 if some row group has none. */
  long standardBytes(Column column) {
    return withoutStandardCopy.contains(column) ? -1 : standardBytes[column.index()];
  }
}
