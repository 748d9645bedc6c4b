package dev.inlay.parquet.internal.write;

import dev.inlay.pages.PhysicalType;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.InlayVersion;
import dev.inlay.parquet.Schema;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.parquet.internal.format.Chunks;
import dev.inlay.parquet.internal.format.Footer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.IEEE754TotalOrder;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;

/** Footers for new files, which lack only their row groups. */
public final class Footers {
  /** parquet-java discards binary statistics unless the writer's name has this form. */
  private static final String NAME = "inlay version " + InlayVersion.CURRENT + " (build format-1)";

  /** Spark and Hive take INT96 values for UTC only if the writer's name starts so. */
  private static final String UTC_WRITER = "parquet-mr";

  private static final String FIRST_RELEASE = "inlay version 0.1.0 (build format-1)";

  private Footers() {}

  public static Footer of(Schema schema) {
    var stock =
        new org.apache.parquet.hadoop.metadata.FileMetaData(
            schema.messageType(), Map.of(), createdBy(schema, true));
    FileMetaData metadata =
        new ParquetMetadataConverter().toParquetMetadata(1, new ParquetMetadata(stock, List.of()));
    for (SchemaElement element : metadata.schema) {
      // parquet-java gives intervals the logical type of all-null columns, and DuckDB believes it.
      if (element.isSetConverted_type()
          && element.isSetLogicalType()
          && element.logicalType.isSetUNKNOWN()) {
        element.unsetLogicalType();
      }
    }
    return new Footer(metadata.setColumn_orders(columnOrders(schema)), schema, Map.of());
  }

  /** {@link #like(Footer)}, or for another schema, a new footer with the input's metadata. */
  public static Footer like(Footer input, Schema schema) {
    if (schema.messageType().equals(input.schema().messageType())) {
      return like(input);
    }
    FileMetaData metadata = of(schema).metadata();
    metadata
        .setKey_value_metadata(input.metadata().key_value_metadata)
        .setCreated_by(createdBy(schema, hasUtcWriter(input)));
    var verbatim = new HashMap<>(input.verbatim());
    verbatim.keySet().retainAll(List.of(FileMetaData._Fields.KEY_VALUE_METADATA));
    return new Footer(metadata, schema, verbatim);
  }

  private static boolean hasUtcWriter(Footer input) {
    return String.valueOf(input.metadata().created_by).startsWith(UTC_WRITER)
        || isSparksInt96(input);
  }

  /** Adds a bloom filter for each of the schema's columns that has one in the input. */
  public static WriteOptions withBloomFiltersOf(Footer input, Schema schema, WriteOptions options) {
    Set<String> filtered = new HashSet<>();
    for (Column column : input.schema().columns()) {
      if (input.metadata().row_groups.stream()
          .anyMatch(group -> Chunks.bloomFilter(group.columns.get(column.index())) != null)) {
        filtered.add(column.name());
      }
    }
    WriteOptions all = options;
    for (Column column : schema.columns()) {
      if (filtered.contains(column.name()) && ColumnPlan.canHaveBloomFilter(column)) {
        all = all.withBloomFilter(column.name());
      }
    }
    return all;
  }

  /** Everything in an input's footer that is not about its chunks. */
  static Footer like(Footer input) {
    FileMetaData from = input.metadata();
    var metadata = new FileMetaData(from.version, from.schema, 0, List.of());
    metadata
        .setKey_value_metadata(from.key_value_metadata)
        .setCreated_by(createdBy(input.schema(), hasUtcWriter(input)));
    var verbatim = new HashMap<>(input.verbatim());
    if (hasColumnOrders(input)) {
      metadata.setColumn_orders(from.column_orders);
    } else {
      verbatim.remove(FileMetaData._Fields.COLUMN_ORDERS);
      metadata.setColumn_orders(columnOrders(input.schema()));
    }
    return new Footer(metadata, input.schema(), verbatim);
  }

  private static String createdBy(Schema schema, boolean utc) {
    return utc && hasInt96(schema) ? UTC_WRITER + "-" + NAME : NAME;
  }

  private static boolean hasInt96(Schema schema) {
    return schema.columns().stream()
        .anyMatch(column -> column.type().physical() == PhysicalType.INT96);
  }

  /** Whether Spark wrote INT96 values through the release whose name does not mark them as UTC. */
  static boolean isSparksInt96(Footer footer) {
    FileMetaData metadata = footer.metadata();
    return FIRST_RELEASE.equals(metadata.created_by)
        && hasInt96(footer.schema())
        && metadata.isSetKey_value_metadata()
        && metadata.key_value_metadata.stream()
            .anyMatch(entry -> entry.key.equals("org.apache.spark.version"));
  }

  static boolean hasColumnOrders(Footer footer) {
    return footer.metadata().getColumn_ordersSize() > 0;
  }

  private static List<ColumnOrder> columnOrders(Schema schema) {
    return schema.columns().stream().map(Footers::columnOrder).toList();
  }

  private static ColumnOrder columnOrder(Column column) {
    var total = org.apache.parquet.schema.ColumnOrder.ieee754TotalOrder();
    return column.primitiveType().columnOrder().equals(total)
        ? ColumnOrder.IEEE_754_TOTAL_ORDER(new IEEE754TotalOrder())
        : ColumnOrder.TYPE_ORDER(new TypeDefinedOrder());
  }
}
