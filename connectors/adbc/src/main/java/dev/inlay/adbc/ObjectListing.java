package dev.inlay.adbc;

import dev.inlay.duckdb.SqlColumn;
import dev.inlay.tables.files.StoredTable;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.arrow.adbc.core.AdbcConnection.GetObjectsDepth;
import org.jspecify.annotations.Nullable;

/** A request for catalogs, schemas, tables and columns. Patterns are LIKE's; null matches all. */
record ObjectListing(
    GetObjectsDepth depth,
    @Nullable String catalog,
    @Nullable String schema,
    @Nullable String table,
    String @Nullable [] types,
    @Nullable String column) {
  static final String TABLE = "TABLE";

  /** The answer, by the field names of ADBC's schema. Levels below the depth are left null. */
  List<Map<String, ?>> rows(FolderViews views) throws IOException {
    if (!matches(catalog, FolderViews.CATALOG)) {
      return List.of();
    }
    var row = new HashMap<String, Object>(Map.of("catalog_name", FolderViews.CATALOG));
    if (depth != GetObjectsDepth.CATALOGS) {
      row.put("catalog_db_schemas", schemas(views));
    }
    return List.of(row);
  }

  private List<Map<String, ?>> schemas(FolderViews views) throws IOException {
    if (!matches(schema, FolderViews.SCHEMA)) {
      return List.of();
    }
    var row = new HashMap<String, Object>(Map.of("db_schema_name", FolderViews.SCHEMA));
    if (depth != GetObjectsDepth.DB_SCHEMAS) {
      boolean wanted = types == null || Arrays.stream(types).anyMatch(TABLE::equalsIgnoreCase);
      row.put("db_schema_tables", wanted ? tables(views) : List.of());
    }
    return List.of(row);
  }

  private List<Map<String, ?>> tables(FolderViews views) throws IOException {
    var rows = new ArrayList<Map<String, ?>>();
    for (StoredTable each : StoredTable.in(views.folder()).values()) {
      if (matches(table, each.name())) {
        var row = new HashMap<String, Object>(Map.of("table_name", each.name()));
        row.put("table_type", TABLE);
        if (depth == GetObjectsDepth.ALL) {
          row.put("table_constraints", List.of());
          row.put("table_columns", columns(views, each));
        }
        rows.add(row);
      }
    }
    return rows;
  }

  private List<Map<String, ?>> columns(FolderViews views, StoredTable stored) {
    List<SqlColumn> columns;
    try {
      columns = views.columns(stored.path());
    } catch (IOException | SQLException unreadable) {
      return List.of();
    }
    var rows = new ArrayList<Map<String, ?>>();
    for (int i = 0; i < columns.size(); i++) {
      SqlColumn each = columns.get(i);
      if (matches(column, each.name())) {
        rows.add(
            Map.of(
                "column_name",
                each.name(),
                "ordinal_position",
                i + 1,
                "xdbc_type_name",
                each.type()));
      }
    }
    return rows;
  }

  private static boolean matches(@Nullable String pattern, String name) {
    if (pattern == null) {
      return true;
    }
    var regex = new StringBuilder("(?s)");
    pattern
        .codePoints()
        .mapToObj(c -> c == '%' ? ".*" : c == '_' ? "." : Pattern.quote(Character.toString(c)))
        .forEach(regex::append);
    return name.matches(regex.toString());
  }
}
