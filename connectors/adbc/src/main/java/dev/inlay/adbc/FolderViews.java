package dev.inlay.adbc;

import static dev.inlay.duckdb.InlayDuckDb.identifier;
import static dev.inlay.duckdb.InlayDuckDb.literal;

import dev.inlay.duckdb.SqlColumn;
import dev.inlay.duckdb.SqlQuery;
import dev.inlay.duckdb.SqlSession;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.files.StoredTable;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;

/**
 * Keeps one DuckDB view for each table of a folder. A view opens no file until a query names it.
 * Its comment tells it from what the user's SQL has made, which may have taken its place.
 */
final class FolderViews implements Catalogs {
  static final String CATALOG = "memory";
  static final String SCHEMA = "main";

  private static final String RELATIONS =
      """
      SELECT name, coalesce(comment, '') FROM (
        SELECT database_name, schema_name, view_name AS name, comment FROM system.main.duckdb_views()
        UNION ALL
        SELECT database_name, schema_name, table_name, comment FROM system.main.duckdb_tables())
      WHERE database_name = '%s' AND schema_name = '%s'
      """
          .formatted(CATALOG, SCHEMA);

  private final Location folder;
  private final SqlSession session;
  private final BufferAllocator allocator;

  /** A table or view in DuckDB's catalog. */
  private record Relation(String name, String comment) {
    static Relation of(StoredTable table) {
      String state = table.paths() + " as of " + modified(table.paths().get(0));
      return new Relation(table.name(), mark(table.name()) + state);
    }

    private static long modified(Location path) {
      try {
        return path.modifiedMillis();
      } catch (IOException leftToTheQuery) {
        return 0;
      }
    }

    boolean isOurs() {
      return comment.startsWith(mark(name));
    }

    private static String mark(String name) {
      return "The folder's table " + identifier(name) + ": ";
    }
  }

  FolderViews(Location folder, SqlSession session, BufferAllocator allocator) {
    this.folder = folder;
    this.session = session;
    this.allocator = allocator;
  }

  Location folder() {
    return folder;
  }

  /** Looks at the folder again, and makes the views match it. */
  synchronized void refresh() throws IOException, SQLException {
    Map<String, StoredTable> tables = StoredTable.in(folder);
    for (Relation relation : relations().values()) {
      String key = StoredTable.key(relation.name());
      StoredTable table = tables.get(key);
      if (relation.isOurs() && (table == null || !relation.equals(Relation.of(table)))) {
        change("DROP VIEW " + identifier(relation.name()));
      } else {
        tables.remove(key);
      }
    }
    for (StoredTable table : tables.values()) {
      String name = identifier(table.name());
      change(
          "CREATE VIEW %s WITH (DEFER_BINDING) AS %s; COMMENT ON VIEW %s IS %s"
              .formatted(name, definition(table), name, literal(Relation.of(table).comment())));
    }
  }

  /** Whether SQL has made a table or view that queries would find under this name. */
  synchronized boolean isTakenBySql(String name) throws IOException, SQLException {
    Relation relation = relations().get(StoredTable.key(name));
    return relation != null && !relation.isOurs();
  }

  @Override
  public Set<String> names() {
    return Set.of(CATALOG);
  }

  @Override
  public Map<String, Map<String, List<SqlColumn>>> schemas(
      String catalog, BiPredicate<String, String> described) throws IOException {
    var tables = new LinkedHashMap<String, List<SqlColumn>>();
    for (StoredTable table : StoredTable.in(folder).values()) {
      try {
        tables.put(
            table.name(), described.test(SCHEMA, table.name()) ? columns(table.path()) : List.of());
      } catch (IOException | SQLException unreadable) {
        tables.put(table.name(), List.of());
      }
    }
    return Map.of(SCHEMA, tables);
  }

  /** The columns of a table's file or folder. */
  synchronized List<SqlColumn> columns(Location path) throws SQLException {
    try (SqlQuery query = session.prepare(selectAll(path))) {
      return query.columns();
    }
  }

  private Map<String, Relation> relations() throws IOException, SQLException {
    try (ArrowReader batches = session.query(RELATIONS, allocator)) {
      var relations = new HashMap<String, Relation>();
      while (batches.loadNextBatch()) {
        VectorSchemaRoot rows = batches.getVectorSchemaRoot();
        for (int row = 0; row < rows.getRowCount(); row++) {
          String name = rows.getVector(0).getObject(row).toString();
          String comment = rows.getVector(1).getObject(row).toString();
          relations.put(StoredTable.key(name), new Relation(name, comment));
        }
      }
      return relations;
    }
  }

  private static String definition(StoredTable table) {
    try {
      return selectAll(table.path());
    } catch (IOException ambiguous) {
      return "FROM query(error(" + literal(String.valueOf(ambiguous.getMessage())) + "))";
    }
  }

  private static String selectAll(Location path) {
    return "SELECT * FROM read_inlay(" + literal(path.toString()) + ")";
  }

  /** A statement's open transaction may hold a name, and must still be able to end. */
  private void change(String sql) throws SQLException {
    try {
      session.run(sql);
    } catch (SQLException failure) {
      if (!String.valueOf(failure.getMessage()).contains("write-write conflict")) {
        throw failure;
      }
    }
  }
}
