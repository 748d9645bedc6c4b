package dev.inlay.federation.internal.site;

import static dev.inlay.federation.internal.sql.PostgresDialect.literal;

import dev.inlay.federation.internal.algebra.DuckType;
import dev.inlay.federation.internal.algebra.DuckType.Kind;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.List;

/**
 * A foreign server through which PostgreSQL reads another server's views. Its owner has given it
 * the address and the password, so Inlay passes on neither.
 *
 * <p>The methods need the lock of the reading site.
 */
public record ForeignLink(ServerSite from, PostgresSite to, String server) {
  private static final int ROWS_PER_FETCH = 20_000;

  /** Rows from MariaDB are checked before they are used, so they cannot flow on at once. */
  public boolean canPipeline() {
    return from instanceof PostgresSite;
  }

  /** Copies a task's view into a table. */
  public Traffic materialize(String task, boolean shared, List<DuckType> types)
      throws SQLException {
    String table = to.objectName(RunNames.arrival(task), shared);
    if (from instanceof PostgresSite) {
      String foreign = postgresTable(task, shared, types);
      to.createTable(table, shared, to.definitions(types));
      to.run("INSERT INTO " + table + " SELECT * FROM " + foreign);
    } else {
      copyFromMaria(task, table, shared, types);
    }
    to.analyze(table);
    double[] size = to.numbers("SELECT count(*), sum(" + length(types) + ") FROM " + table);
    return new Traffic((long) size[0], (long) size[1]);
  }

  /** Lets a task read another's view as it runs. Two sequences count what passes. */
  public void pipeline(String task, boolean shared, List<DuckType> types) throws SQLException {
    String foreign = postgresTable(task, shared, types);
    String rows = counter(task + "rows", shared);
    String bytes = counter(task + "bytes", shared);
    String view = to.objectName(RunNames.arrival(task), shared);
    to.create(
        "VIEW",
        view,
        """
        CREATE VIEW %s AS SELECT %s FROM (
          SELECT *, nextval(%s), setval(%s, sum(%s) OVER (ROWS UNBOUNDED PRECEDING)) FROM %s) t
        """
            .formatted(
                view,
                Site.eachColumn(types, (type, column) -> column),
                literal(rows),
                literal(bytes),
                length(types),
                foreign));
  }

  /** What has passed through a pipeline. */
  public Traffic passed(String task, boolean shared) throws SQLException {
    double[] size =
        to.numbers(
            "SELECT r.last_value * r.is_called::integer, b.last_value * b.is_called::integer FROM "
                + (to.objectName(task + "rows", shared) + " r, ")
                + (to.objectName(task + "bytes", shared) + " b"));
    return new Traffic((long) size[0], (long) size[1]);
  }

  private String counter(String name, boolean shared) throws SQLException {
    String sequence = to.objectName(name, shared);
    to.create(
        "SEQUENCE", sequence, "CREATE " + (shared ? "UNLOGGED " : "") + "SEQUENCE " + sequence);
    return sequence;
  }

  private static String length(List<DuckType> types) {
    return "octet_length(concat(%s)) + %s"
        .formatted(Site.eachColumn(types, (type, column) -> column), types.size());
  }

  private String postgresTable(String task, boolean shared, List<DuckType> types)
      throws SQLException {
    return foreignTable(
        task,
        shared,
        to.definitions(types),
        "schema_name %s, fetch_size '%s', use_remote_estimate 'true'"
            .formatted(literal(from.schema()), ROWS_PER_FETCH));
  }

  /**
   * The wrapper takes a broken connection for the end of the rows, so the view ends with a mark.
   * Strings come as bytes, which it neither converts nor cuts at a NUL.
   */
  private void copyFromMaria(String task, String table, boolean shared, List<DuckType> types)
      throws SQLException {
    String columns =
        Site.eachColumn(types, (type, c) -> c + (type.isString() ? " bytea" : " text"));
    String foreign =
        foreignTable(task, shared, columns + ", mark text", "dbname " + literal(from.schema()));
    String values = Site.eachColumn(types, this::converted);
    to.createTable(table, shared, to.definitions(types) + ", mark text");
    to.run("INSERT INTO " + table + " SELECT " + values + ", mark FROM " + foreign);
    List<List<String>> marks =
        to.rows("DELETE FROM " + table + " WHERE mark IS NOT NULL RETURNING mark");
    if (marks.contains(List.of(MariaSite.TOO_LONG))) {
      throw new SQLDataException("mysql_fdw cannot read a value of over 8 kB");
    } else if (!marks.equals(List.of(List.of(MariaSite.END)))) {
      throw new SQLException("the rows of " + from.name() + " broke off before their end");
    }
  }

  private String converted(DuckType type, String column) {
    return type.is(Kind.VARCHAR)
        ? "convert_from(" + column + ", 'UTF8')"
        : type.is(Kind.TIMESTAMPTZ)
            ? column + "::timestamp AT TIME ZONE 'UTC'"
            : column + "::" + to.dialect().columnType(type);
  }

  private String foreignTable(String task, boolean shared, String columns, String options)
      throws SQLException {
    String table = to.objectName(task + "f", shared);
    to.create(
        "FOREIGN TABLE",
        table,
        "CREATE FOREIGN TABLE %s (%s) SERVER %s OPTIONS (table_name '%s', %s)"
            .formatted(table, columns, to.dialect().name(server), task, options));
    return table;
  }
}
