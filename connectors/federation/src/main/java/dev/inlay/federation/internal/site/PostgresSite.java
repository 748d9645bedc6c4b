package dev.inlay.federation.internal.site;

import static dev.inlay.federation.internal.sql.PostgresDialect.literal;

import dev.inlay.federation.internal.algebra.Algebra;
import dev.inlay.federation.internal.algebra.DuckType;
import dev.inlay.federation.internal.algebra.SourceScan;
import dev.inlay.federation.internal.algebra.SourceTable.Field;
import dev.inlay.federation.internal.site.ScanStatistics.Values;
import dev.inlay.federation.internal.sql.PostgresDialect;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexNode;
import org.postgresql.Driver;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;
import org.postgresql.copy.CopyOut;

/** A session with PostgreSQL. */
public final class PostgresSite extends ServerSite {
  private static final int OLDEST_VERSION = 15;

  /** The first three are also what postgres_fdw sets, so a task gives the same rows either way. */
  private static final String SETTINGS =
      """
      SET timezone = 'UTC'; SET intervalstyle = postgres;
      SET extra_float_digits = 3; SET standard_conforming_strings = on; SET jit = off;
      SET default_statistics_target = 10;
      SELECT set_config('search_path', concat_ws(', ', 'pg_catalog',
        nullif(current_setting('search_path'), '')), false)
      """;

  private static final String ABILITIES =
      """
      SELECT current_schema(), current_schemas(false)::text,
        current_setting('server_encoding') = 'UTF8',
        current_setting('transaction_read_only') = 'off'
          AND has_database_privilege(current_database(), 'TEMPORARY'),
        has_schema_privilege(current_schema(), 'CREATE')
      """;

  private static final Pattern PLANNED_ROWS = Pattern.compile(" rows=(\\d+) width=\\d+\\)$");

  private PostgresDialect dialect = new PostgresDialect(true);
  private String schema = "";
  private String searchPath = "";
  private boolean receives;
  private boolean creates;

  /** The wrapper of each foreign server that this user may use. */
  private final Map<String, String> wrappers = new HashMap<>();

  PostgresSite(ServerAccess access, RunNames names) throws SQLException {
    super(access, names, connect(access));
  }

  private static Connection connect(ServerAccess access) throws SQLException {
    Properties properties = access.properties();
    properties.setProperty("ApplicationName", "inlay federate");
    properties.setProperty("tcpKeepAlive", "true");
    Connection connection = new Driver().connect(access.url(), properties);
    if (connection == null) {
      throw new SQLException("its URL is not one of PostgreSQL's");
    }
    return connection;
  }

  @Override
  void prepareSession() throws SQLException {
    if (connection.getMetaData().getDatabaseMajorVersion() < OLDEST_VERSION) {
      throw new SQLException("PostgreSQL must be version " + OLDEST_VERSION + " or later");
    }
    List<String> found = rows(ABILITIES).get(0);
    run(SETTINGS);
    schema = found.get(0);
    searchPath = literal(found.get(1)) + "::name[]";
    dialect = new PostgresDialect(found.get(2).equals("t"));
    receives = !access.readOnly() && found.get(3).equals("t");
    creates = receives && found.get(4).equals("t");
    try {
      run("SET client_connection_check_interval = '1s'");
    } catch (SQLException notOnWindows) {
      // There, a killed run's statement goes on to its end.
    }
    if (!access.links().isEmpty()) {
      rows("""
          SELECT srvname, fdwname FROM pg_foreign_server s
          JOIN pg_foreign_data_wrapper w ON w.oid = srvfdw
          WHERE has_server_privilege(s.oid, 'USAGE')
          """)
          .forEach(server -> wrappers.put(server.get(0), server.get(1)));
    }
  }

  /** The link that the sources name from here to another server, if both can use it. */
  public Optional<ForeignLink> linkTo(ServerSite other) throws SQLException {
    String server = access.links().get(other.name());
    if (server == null) {
      return Optional.empty();
    }
    String wrapper = other instanceof PostgresSite ? "postgres_fdw" : "mysql_fdw";
    if (!wrapper.equals(wrappers.get(server))) {
      throw new SQLException(
          "source %s: its link to %s needs a foreign server %s of %s that this user may use"
              .formatted(name(), other.name(), server, wrapper));
    }
    return receives && other.publishes()
        ? Optional.of(new ForeignLink(other, this, server))
        : Optional.empty();
  }

  @Override
  public PostgresDialect dialect() {
    return dialect;
  }

  @Override
  public boolean receives() {
    return receives;
  }

  @Override
  public boolean publishes() {
    return creates;
  }

  @Override
  String schema() {
    return schema;
  }

  @Override
  boolean tryLock(RunNames run) throws SQLException {
    return rows("SELECT pg_try_advisory_lock('" + run.id() + "'::bigint)")
        .get(0)
        .get(0)
        .equals("t");
  }

  @Override
  List<List<String>> runObjects() throws SQLException {
    return !creates
        ? List.of()
        : rows(
            """
            SELECT relname, CASE relkind WHEN 'v' THEN 'VIEW' WHEN 'f' THEN 'FOREIGN TABLE'
              WHEN 'S' THEN 'SEQUENCE' ELSE 'TABLE' END
            FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
            WHERE relname ~ '%s' AND nspname = %s AND pg_get_userbyid(relowner) = current_user
            """
                .formatted(RunNames.PATTERN, literal(schema)));
  }

  @Override
  String dropping(String kind, String fullName) {
    return "SET lock_timeout = '5s'; " + super.dropping(kind, fullName) + "; RESET lock_timeout";
  }

  @Override
  List<List<String>> candidates(List<String> name) throws SQLException {
    return rows(
        """
        SELECT nspname, relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
        WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND lower(relname) = lower(%s COLLATE "C")
          AND %s
        ORDER BY array_position(%s, nspname)
        """
            .formatted(
                literal(name.get(name.size() - 1)),
                name.size() > 1 ? "true" : "nspname = ANY (" + searchPath + ")",
                searchPath));
  }

  @Override
  List<List<String>> everyTable() throws SQLException {
    return rows(
        """
        SELECT nspname, relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
        WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND nspname !~ '^(pg_|information_schema$)'
          AND has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT')
        """);
  }

  @Override
  List<Field> fields(String schemaName, String table) throws SQLException {
    return rows(PostgresColumns.QUERY.formatted(literal(relation(schemaName, table)))).stream()
        .map(row -> PostgresColumns.field(row, access.wideDecimals()))
        .toList();
  }

  @Override
  public ScanStatistics statistics(SourceScan scan) throws SQLException {
    double total = plannedRows(scan, "true");
    var known = new HashMap<String, List<String>>();
    rows("""
        SELECT attname, n_distinct, avg_width, coalesce(
            (SELECT avg(length(v)) FROM unnest(histogram_bounds::text::text[]) v),
            (SELECT avg(length(v)) FROM unnest(most_common_vals::text::text[]) v), -1)
        FROM pg_stats
        WHERE (schemaname, tablename) = (SELECT nspname, relname FROM pg_class c
            JOIN pg_namespace n ON n.oid = relnamespace WHERE c.oid = %s::regclass)
          AND attname IN (%s)
        """
            .formatted(
                literal(scan.table().relation()),
                String.join(", ", scan.fields().stream().map(f -> literal(f.name())).toList())))
        .forEach(column -> known.put(column.get(0), column));
    var columns = new ArrayList<Values>();
    for (Field field : scan.fields()) {
      List<String> figures = known.get(field.name());
      if (figures == null) {
        columns.add(new Values(total, ScanStatistics.usualLength(field.type())));
      } else {
        // A negative count is a share of the rows.
        double distinct = Double.parseDouble(figures.get(1));
        double length = Double.parseDouble(figures.get(3));
        columns.add(
            new Values(
                distinct > 0 ? distinct : distinct < 0 ? -distinct * total : total,
                length < 0 ? Double.parseDouble(figures.get(2)) : length));
      }
    }
    return new ScanStatistics(total, columns);
  }

  @Override
  public double selectivity(SourceScan scan, List<RexNode> conjuncts) throws SQLException {
    String condition = dialect.condition(Algebra.and(conjuncts), dialect.columns(scan, "t")::get);
    return plannedRows(scan, condition) / Math.max(1, plannedRows(scan, "true"));
  }

  private double plannedRows(SourceScan scan, String condition) throws SQLException {
    String query = "EXPLAIN SELECT FROM " + scan.table().relation() + " t WHERE " + condition;
    Matcher top = PLANNED_ROWS.matcher(rows(query).get(0).get(0));
    return top.find() ? Double.parseDouble(top.group(1)) : 1;
  }

  @Override
  public String objectName(String name, boolean shared) {
    return (shared ? dialect.name(schema) : "pg_temp") + "." + name;
  }

  @Override
  public void export(String task, List<DuckType> types, Spool spool)
      throws SQLException, IOException {
    requireGoingOn();
    String columns = Site.eachColumn(types, dialect::exported);
    CopyOut copy =
        copying().copyOut("COPY (SELECT " + columns + " FROM (" + task + ") t) TO STDOUT");
    try {
      for (byte[] row = copy.readFromCopy(); row != null; row = copy.readFromCopy()) {
        spool.add(row, 0, row.length);
      }
    } catch (IOException unwritable) {
      abandon(copy, unwritable);
      throw unwritable;
    }
  }

  /** The session can clean up only once the server has stopped sending. */
  private void abandon(CopyOut copy, IOException cause) {
    try {
      cancelRunning();
      while (copy.readFromCopy() != null) {
        // The rows are of no use.
      }
    } catch (SQLException cancelled) {
      cause.addSuppressed(cancelled);
    }
  }

  @Override
  public void load(String name, boolean shared, List<DuckType> types, Spool spool)
      throws SQLException, IOException {
    String table = objectName(name, shared);
    String stored =
        Site.eachColumn(
            types,
            (type, c) ->
                c + " " + (type.is(DuckType.Kind.BLOB) ? "text" : dialect.columnType(type)));
    createTable(table, shared, stored);
    try (InputStream rows = spool.open()) {
      copying().copyIn("COPY " + table + " FROM STDIN", rows, 1 << 16);
    }
    for (int i = 0; i < types.size(); i++) {
      if (types.get(i).is(DuckType.Kind.BLOB)) {
        run(
            "ALTER TABLE %1$s ALTER c%2$s TYPE bytea USING decode(c%2$s, 'hex')"
                .formatted(table, i));
      }
    }
    analyze(table);
  }

  /** A shared table is not logged, so its rows reach no replica and no backup. */
  void createTable(String table, boolean shared, String columns) throws SQLException {
    create(
        "TABLE",
        table,
        "CREATE %sTABLE %s (%s)".formatted(shared ? "UNLOGGED " : "", table, columns));
  }

  void analyze(String table) throws SQLException {
    run("ANALYZE " + table);
  }

  @Override
  public void publish(String name, String task, List<DuckType> types) throws SQLException {
    String view = objectName(name, true);
    create("VIEW", view, "CREATE VIEW " + view + " AS " + task);
  }

  private CopyManager copying() throws SQLException {
    return connection.unwrap(PGConnection.class).getCopyAPI();
  }

  @Override
  void cancelRunning() throws SQLException {
    connection.unwrap(PGConnection.class).cancelQuery();
  }
}
