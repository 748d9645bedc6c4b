package dev.inlay.iceberg.internal.rewrite;

import dev.inlay.pages.PhysicalType;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.Schema;
import dev.inlay.parquet.WriteOptions;
import java.io.Serializable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.schema.Type;

/**
 * The settings that name a table's columns. A file may lack those, or have other names for them.
 */
record ColumnSettings(Map<String, String> encodings, Set<String> bloomFilters)
    implements Serializable {
  /** Throws {@link IllegalArgumentException} if the table has no such column. */
  static ColumnSettings of(WriteOptions options, Schema table) {
    Map<String, String> encodings = new HashMap<>();
    options
        .columnEncodings()
        .forEach(
            (name, encoding) ->
                table.resolve(name).forEach(leaf -> encodings.put(key(leaf, table), encoding)));
    Set<String> filters = new HashSet<>();
    for (String name : options.bloomFilters()) {
      List<Column> all = table.resolve(name);
      List<Column> able =
          all.stream().filter(leaf -> leaf.type().physical() != PhysicalType.BOOLEAN).toList();
      // The writer says why it refuses a name that stands for nothing else.
      (able.isEmpty() ? all : able).forEach(leaf -> filters.add(key(leaf, table)));
    }
    return new ColumnSettings(encodings, filters);
  }

  /** The options for a file with this schema, which has its fields' ids. */
  WriteOptions applyTo(WriteOptions options, Schema file) {
    WriteOptions own = options.withoutColumnSettings();
    for (Column leaf : file.columns()) {
      String key = key(leaf, file);
      String encoding = encodings.get(key);
      own = encoding == null ? own : own.withEncoding(leaf.name(), encoding);
      own = bloomFilters.contains(key) ? own.withBloomFilter(leaf.name()) : own;
    }
    return own;
  }

  /** The leaf's id, or for a part of a variant, which has none, the variant's and a name. */
  private static String key(Column leaf, Schema schema) {
    Type field = schema.messageType();
    String key = "";
    for (String name : leaf.path()) {
      field = field.asGroupType().getType(name);
      key = field.getId() == null ? key + "." + name : field.getId().toString();
    }
    return key;
  }
}
