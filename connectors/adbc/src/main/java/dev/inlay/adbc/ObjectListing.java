package dev.inlay.adbc;

import dev.inlay.duckdb.SqlColumn;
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
  List<Map<String, ?>> rows(Catalogs catalogs) throws IOException, SQLException {
    var rows = new ArrayList<Map<String, ?>>();
    for (String name : catalogs.names()) {
      if (matches(catalog, name)) {
        var row = new HashMap<String, Object>(Map.of("catalog_name", name));
        if (depth != GetObjectsDepth.CATALOGS) {
          row.put("catalog_db_schemas", schemas(catalogs.schemas(name, this::describes)));
        }
        rows.add(row);
      }
    }
    return rows;
  }

  private boolean describes(String schemaName, String tableName) {
    return depth == GetObjectsDepth.ALL && matches(schema, schemaName) && matches(table, tableName);
  }

  private List<Map<String, ?>> schemas(Map<String, Map<String, List<SqlColumn>>> schemas) {
    boolean wanted = types == null || Arrays.stream(types).anyMatch(TABLE::equalsIgnoreCase);
    var rows = new ArrayList<Map<String, ?>>();
    schemas.forEach(
        (name, tables) -> {
          if (matches(schema, name)) {
            var row = new HashMap<String, Object>(Map.of("db_schema_name", name));
            if (depth != GetObjectsDepth.DB_SCHEMAS) {
              row.put("db_schema_tables", wanted ? tables(tables) : List.of());
            }
            rows.add(row);
          }
        });
    return rows;
  }

  private List<Map<String, ?>> tables(Map<String, List<SqlColumn>> tables) {
    var rows = new ArrayList<Map<String, ?>>();
    tables.forEach(
        (name, columns) -> {
          if (matches(table, name)) {
            var row = new HashMap<String, Object>(Map.of("table_name", name, "table_type", TABLE));
            if (depth == GetObjectsDepth.ALL) {
              row.put("table_constraints", List.of());
              row.put("table_columns", columns(columns));
            }
            rows.add(row);
          }
        });
    return rows;
  }

  private List<Map<String, ?>> columns(List<SqlColumn> columns) {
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
