package dev.inlay.iceberg.internal.rewrite;

import dev.inlay.iceberg.internal.scan.IcebergFile;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.PhysicalType;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.Schema;
import dev.inlay.parquet.types.LeafKind;
import dev.inlay.parquet.types.LeafType;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DoubleFieldMetrics;
import org.apache.iceberg.FieldMetrics;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.parquet.ParquetUtil;
import org.apache.iceberg.types.Types.TimestampNanoType;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** What a table's manifest is to say of a new data file. */
final class FileMetrics {
  private final IcebergFile replaced;
  private final DataFile old;
  private final InlayFile output;
  private final ParquetMetadata footer;

  /** The new file's leaves, with their ids. */
  private final List<Column> columns;

  FileMetrics(IcebergFile replaced, Location target, InlayFile output) throws IOException {
    this.replaced = replaced;
    this.old = replaced.data();
    this.output = output;
    this.columns = Schema.of(replaced.identify(output.schema().messageType())).columns();
    var options = ParquetReadOptions.builder(new PlainParquetConfiguration()).build();
    try (ParquetFileReader reader = ParquetFileReader.open(target.inputFile(), options)) {
      this.footer = reader.getFooter();
    }
  }

  List<Long> splitOffsets() {
    return new ArrayList<>(ParquetUtil.getSplitOffsets(footer));
  }

  /** For a file with the very same rows. */
  Metrics carriedOver() {
    return new Metrics(
        old.recordCount(),
        likeOld(columnSizes(), old.columnSizes()),
        copy(old.valueCounts()),
        copy(old.nullValueCounts()),
        copy(old.nanValueCounts()),
        copy(old.lowerBounds()),
        copy(old.upperBounds()),
        copy(old.avgValueSizes()),
        null);
  }

  /**
   * For other rows. Engines answer MIN and MAX from the bounds, so the old ones will not do. A
   * column gets no metric that it did not have, since bounds show values.
   */
  Metrics measured(MetricsConfig config) throws IOException {
    Metrics all = ParquetUtil.footerMetrics(footer, floats().stream(), config);
    boolean sameRows = output.rowCount() == old.recordCount();
    return new Metrics(
        all.recordCount(),
        likeOld(columnSizes(), old.columnSizes()),
        merge(all.valueCounts(), old.valueCounts(), sameRows),
        merge(all.nullValueCounts(), old.nullValueCounts(), sameRows),
        merge(all.nanValueCounts(), old.nanValueCounts(), sameRows),
        merge(trusted(all.lowerBounds(), old.lowerBounds()), old.lowerBounds(), sameRows),
        merge(trusted(all.upperBounds(), old.upperBounds()), old.upperBounds(), sameRows),
        sameRows ? copy(old.avgValueSizes()) : null,
        null);
  }

  /**
   * An imported file may count in other units than its table. Iceberg takes no box around shapes
   * from a footer, but the old one still holds them all.
   */
  private Map<Integer, ByteBuffer> trusted(
      @Nullable Map<Integer, ByteBuffer> bounds, @Nullable Map<Integer, ByteBuffer> before) {
    Map<Integer, ByteBuffer> trusted = bounds == null ? new HashMap<>() : new HashMap<>(bounds);
    for (Column column : columns) {
      if (column.primitiveType().getId() == null) {
        continue;
      }
      int id = column.primitiveType().getId().intValue();
      LeafType type = column.leafType();
      boolean nanos = replaced.typeOf(id) instanceof TimestampNanoType;
      boolean foreign =
          switch (type.kind()) {
            case TIME, TIMESTAMP -> type.unit() != (nanos ? ChronoUnit.NANOS : ChronoUnit.MICROS);
            case INT96, UNSIGNED -> true;
            default -> false;
          };
      boolean shapes = type.kind() == LeafKind.GEOMETRY || type.kind() == LeafKind.GEOGRAPHY;
      if (foreign) {
        trusted.remove(id);
      } else if (shapes && before != null && before.containsKey(id)) {
        trusted.put(id, before.get(id));
      }
    }
    return trusted;
  }

  private static <T> Map<Integer, T> merge(
      @Nullable Map<Integer, T> measured, @Nullable Map<Integer, T> old, boolean sameRows) {
    Map<Integer, T> merged = likeOld(measured, old);
    if (sameRows && old != null) {
      old.forEach(
          (id, value) -> {
            if (!RowLineage.IDS.contains(id)) {
              merged.put(id, value);
            }
          });
    }
    return merged;
  }

  private static <T> Map<Integer, T> likeOld(
      @Nullable Map<Integer, T> measured, @Nullable Map<Integer, T> old) {
    Map<Integer, T> kept = measured == null ? new HashMap<>() : new HashMap<>(measured);
    kept.keySet()
        .removeIf(id -> !RowLineage.IDS.contains(id) && (old == null || !old.containsKey(id)));
    return kept;
  }

  private static <T> @Nullable Map<Integer, T> copy(@Nullable Map<Integer, T> map) {
    return map == null ? null : new HashMap<>(map);
  }

  private Map<Integer, Long> columnSizes() {
    Map<Integer, Long> sizes = new HashMap<>();
    for (Column column : columns) {
      Type.ID id = column.primitiveType().getId();
      for (BlockMetaData group : footer.getBlocks()) {
        if (id != null) {
          sizes.merge(
              id.intValue(), group.getColumns().get(column.index()).getTotalSize(), Long::sum);
        }
      }
    }
    return sizes;
  }

  /** A footer does not count NaNs. */
  private List<FieldMetrics<?>> floats() throws IOException {
    List<FieldMetrics<?>> metrics = new ArrayList<>();
    for (Column column : columns) {
      PhysicalType type = column.type().physical();
      if ((type == PhysicalType.FLOAT || type == PhysicalType.DOUBLE)
          && column.primitiveType().getId() != null) {
        metrics.add(measure(column, type == PhysicalType.FLOAT));
      }
    }
    return metrics;
  }

  private FieldMetrics<?> measure(Column column, boolean single) throws IOException {
    int id = column.primitiveType().getId().intValue();
    var builder = new DoubleFieldMetrics.Builder(id);
    long nulls = 0;
    try (Scan scan =
        output.scan().columns(List.of(output.schema().columns().get(column.index()))).build()) {
      for (Batch batch; (batch = scan.next()) != null; ) {
        nulls += batch.column(0).nullCount();
        ColumnVector values = batch.column(0).withoutNulls();
        for (int slot = 0; slot < values.size(); slot++) {
          builder.addValue(single ? values.getFloat(slot) : values.getDouble(slot));
        }
      }
    }
    DoubleFieldMetrics found = builder.build();
    return new FieldMetrics<>(
        id,
        found.valueCount() + nulls,
        nulls,
        found.nanValueCount(),
        narrowed(found.lowerBound(), single),
        narrowed(found.upperBound(), single));
  }

  private static @Nullable Object narrowed(@Nullable Double bound, boolean single) {
    return bound != null && single ? (Object) bound.floatValue() : bound;
  }
}
