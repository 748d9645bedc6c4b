package dev.inlay.federation.internal.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.federation.internal.algebra.Algebra;
import dev.inlay.federation.internal.algebra.DuckType;
import dev.inlay.federation.internal.algebra.DuckType.Kind;
import dev.inlay.federation.internal.algebra.SourceScan;
import dev.inlay.federation.internal.algebra.SourceTable.Field;
import dev.inlay.federation.internal.site.ScanStatistics.Values;
import dev.inlay.federation.internal.sql.MariaDialect;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexNode;
import org.mariadb.jdbc.Driver;

/** A session with MariaDB. */
final class MariaSite extends ServerSite {
  /** The marks in the last column of a published view. */
  static final String END = "e";

  static final String TOO_LONG = "l";

  /** What fits the buffer of mysql_fdw, which takes a longer value for the end of the rows. */
  private static final int LONGEST_LINKED_VALUE = 8_000;

  private static final int LONG_VALUE_MADE_NULL = 1301;
  private static final int MAY_NOT_EXPLAIN_VIEW = 1345;
  private static final int ROWS_OF_UNKNOWN_VIEW = 100_000;
  private static final int SAMPLED_ROWS = 2000;
  private static final int ROWS_PER_FETCH = 4096;

  /** No mode changes a value, and no limit of the server's cuts a result short. */
  private static final String SETTINGS =
      """
      SET sql_mode = '', sql_select_limit = 18446744073709551615, sql_auto_is_null = 0,
        max_sort_length = GREATEST(@@max_sort_length, 1024), sql_notes = 1, autocommit = 1
      """;

  private final MariaDialect dialect = new MariaDialect();

  /** Reading a view's first rows may take as long as reading all, so views are not sampled. */
  private final Set<String> views = new HashSet<>();

  private String schema = "";
  private boolean receives;
  private boolean publishes;

  MariaSite(ServerAccess access, RunNames names) throws SQLException {
    super(access, names, connect(access));
  }

  private static Connection connect(ServerAccess access) throws SQLException {

    Properties properties = access.properties();
    properties.setProperty("allowLocalInfile", Boolean.toString(!access.readOnly()));
    // A link's session has the server's zone, and a view must give both the same rows.
    properties.setProperty("forceConnectionTimeZoneToSession", "false");
    Connection connection = new Driver().connect(access.url(), properties);
    if (connection == null) {
      throw new SQLException("its URL is not one of MariaDB's");
    }
    return connection;
  }

  private static String literal(String text) {
    return "X'" + HexFormat.of().formatHex(text.getBytes(UTF_8)) + "'";
  }

  @Override
  void prepareSession() throws SQLException {
    List<String> found = rows("SELECT DATABASE(), @@read_only, @@local_infile, VERSION()").get(0);
    if (!found.get(3).contains("MariaDB")) {
      throw new SQLException("the server is not MariaDB");
    } else if (found.get(0).isEmpty()) {
      throw new SQLException("its URL names no database");
    }
    run(SETTINGS);
    schema = found.get(0);
    boolean writable = !access.readOnly() && found.get(1).matches("0|OFF");
    String probe = objectName(names.of(0), true);
    receives =
        writable
            && found.get(2).matches("1|ON")
            && mayRun("CREATE TEMPORARY TABLE " + probe + " (c INT)");
    publishes =
        writable
            && mayRun("CREATE OR REPLACE VIEW " + probe + " AS SELECT 1 AS c")
            && (!receives || mayRun("CREATE TABLE " + probe + " SELECT 1 AS c"));
  }

  /** Preparing a statement checks the user's rights, and changes nothing. */
  private boolean mayRun(String statement) throws SQLException {
    try {
      run("PREPARE inlay_probe FROM " + literal(statement));
      return true;
    } catch (SQLException failure) {
      if (!String.valueOf(failure.getSQLState()).matches("42000|25006")) {
        throw failure;
      }
      return false;
    }
  }

  @Override
  public MariaDialect dialect() {
    return dialect;
  }

  @Override
  public boolean receives() {
    return receives;
  }

  @Override
  public boolean publishes() {
    return publishes;
  }

  @Override
  String schema() {
    return schema;
  }

  @Override
  boolean tryLock(RunNames run) throws SQLException {
    return rows("SELECT GET_LOCK('" + run.stem() + "', 0)").get(0).get(0).equals("1");
  }

  @Override
  List<List<String>> runObjects() throws SQLException {
    return !publishes
        ? List.of()
        : rows(
            """
            SELECT table_name, IF(table_type = 'VIEW', 'VIEW', 'TABLE')
            FROM information_schema.tables WHERE table_schema = DATABASE()
              AND table_name LIKE 'inlay_run_%%' AND CAST(table_name AS BINARY) REGEXP '%s'
            """
                .formatted(RunNames.PATTERN));
  }

  @Override
  String dropping(String kind, String fullName) {
    return "SET STATEMENT lock_wait_timeout = 5 FOR " + super.dropping(kind, fullName);
  }

  @Override
  List<List<String>> candidates(List<String> name) throws SQLException {
    List<List<String>> found =
        rows(
            """
            SELECT table_schema, table_name, table_type FROM information_schema.tables
            WHERE %s AND LOWER(table_name) = LOWER(CONVERT(%s USING utf8mb4))
            """
                .formatted(
                    name.size() > 1 ? "TRUE" : "table_schema = DATABASE()",
                    literal(name.get(name.size() - 1))));
    found.stream()
        .filter(table -> table.get(2).contains("VIEW"))
        .forEach(view -> views.add(relation(view.get(0), view.get(1))));
    return found.stream().map(table -> table.subList(0, 2)).toList();
  }

  @Override
  List<List<String>> everyTable() throws SQLException {
    return rows(
        """
        SELECT table_schema, table_name FROM information_schema.tables
        WHERE table_schema NOT IN ('information_schema', 'performance_schema', 'mysql', 'sys')
        """);
  }

  @Override
  List<Field> fields(String database, String table) throws SQLException {
    boolean isView = views.contains(relation(database, table));
    return rows(MariaColumns.QUERY.formatted(literal(database), literal(table))).stream()
        .map(row -> new MariaColumns(row, isView, access.wideDecimals()).field())
        .toList();
  }

  @Override
  public ScanStatistics statistics(SourceScan scan) throws SQLException, IOException {
    double declared = plannedRows(scan.table().relation());
    var columns = new ArrayList<Values>();
    for (Field field : scan.fields()) {
      columns.add(new Values(declared, ScanStatistics.usualLength(field.type())));
    }
    return sampled(
        scan, () -> sample(scan).statistics(declared), new ScanStatistics(declared, columns));
  }

  private double plannedRows(String relation) throws SQLException {
    try {
      // A count may be followed by the share that an index leaves, as in "252 (6%)".
      return rows("EXPLAIN SELECT 1 FROM " + relation).stream()
          .mapToDouble(step -> Double.parseDouble("0" + step.get(8).replaceFirst(" .*", "")))
          .reduce(1, Math::max);
    } catch (SQLException failure) {
      if (failure.getErrorCode() != MAY_NOT_EXPLAIN_VIEW) {
        throw failure;
      }
      return ROWS_OF_UNKNOWN_VIEW;
    }
  }

  @Override
  public double selectivity(SourceScan scan, List<RexNode> conjuncts)
      throws SQLException, IOException {
    return sampled(
        scan,
        () -> sample(scan).selectivity(Algebra.and(conjuncts), UnaryOperator.identity()),
        Math.pow(0.3, conjuncts.size()));
  }

  /**
   * A view is not sampled, and an unfit value among the first rows may be one that no task reads.
   */
  private <T> T sampled(SourceScan scan, SiteFailure.Step<T> sampling, T guess)
      throws SQLException, IOException {
    try {
      return views.contains(scan.table().relation()) ? guess : sampling.run();
    } catch (SQLException failure) {
      if (UnfitValue.explanation(String.valueOf(failure.getMessage())) == null) {
        throw failure;
      }
      return guess;
    }
  }

  private FirstRows sample(SourceScan scan) {
    String rows = FirstRows.subquery(dialect, scan, SAMPLED_ROWS);
    return new FirstRows(
        dialect,
        scan,
        rows,
        SAMPLED_ROWS,
        value -> "LENGTH(" + value + ")",
        value -> "count(DISTINCT " + value + ")",
        this::numbers);
  }

  @Override
  public String objectName(String name, boolean shared) {
    return dialect.name(schema) + "." + name;
  }

  @Override
  public void export(String task, List<DuckType> types, Spool spool)
      throws SQLException, IOException {
    requireGoingOn();
    String columns = Site.eachColumn(types, dialect::exported);
    try (Statement statement = statement()) {
      statement.setFetchSize(ROWS_PER_FETCH);
      try (ResultSet rows =
          statement.executeQuery("SELECT " + columns + " FROM (" + task + ") t")) {
        var line = new MariaText.Line();
        while (rows.next()) {
          for (int i = 0; i < types.size(); i++) {
            line.add(rows.getBytes(i + 1), types.get(i).is(Kind.BLOB));
          }
          line.moveTo(spool);
        }
      }
      for (SQLWarning each = statement.getWarnings(); each != null; each = each.getNextWarning()) {
        if (each.getErrorCode() == LONG_VALUE_MADE_NULL) {
          throw new SQLException(each.getMessage());
        }
      }
    }
  }

  @Override
  public void load(String name, boolean shared, List<DuckType> types, Spool spool)
      throws SQLException, IOException {
    String table = objectName(name, shared);
    String kind = shared ? "TABLE" : "TEMPORARY TABLE";
    create(kind, table, "CREATE %s %s (%s)".formatted(kind, table, definitions(types)));
    var decoding = new ArrayList<String>();
    for (int i = 0; i < types.size(); i++) {
      if (types.get(i).is(Kind.BLOB)) {
        decoding.add("c%1$s = UNHEX(@c%1$s)".formatted(i));
      }
    }
    try (Statement statement = statement();
        InputStream rows = spool.open()) {
      statement
          .unwrap(org.mariadb.jdbc.Statement.class)
          .setLocalInfileInputStream(MariaText.forLoading(rows));
      statement.execute(
          "LOAD DATA LOCAL INFILE 'rows' INTO TABLE %s CHARACTER SET binary (%s)%s"
              .formatted(
                  table,
                  Site.eachColumn(types, (type, c) -> type.is(Kind.BLOB) ? "@" + c : c),
                  decoding.isEmpty() ? "" : " SET " + String.join(", ", decoding)));
      // Where a value does not fit, MariaDB takes another and warns.
      SQLWarning warning = statement.getWarnings();
      if (warning != null) {
        throw new SQLDataException(warning.getMessage());
      }
    }
  }

  @Override
  public void publish(String name, String task, List<DuckType> types) throws SQLException {
    String tooLong =
        Site.eachColumn(types, (type, c) -> type.isString() ? "IFNULL(LENGTH(" + c + "), 0)" : "0");
    String values =
        Site.eachColumn(
            types,
            (type, c) ->
                (type.isString()
                        ? "LEFT(" + c + ", " + LONGEST_LINKED_VALUE + ")"
                        : dialect.exported(type, c))
                    + (" AS " + c));
    String view = objectName(name, true);
    create(
        "VIEW",
        view,
        """
        CREATE VIEW %s AS SELECT %s, IF(GREATEST(0, %s) > %s, '%s', NULL) AS mark FROM (%s) t
        UNION ALL SELECT %s, '%s'
        """
            .formatted(
                view,
                values,
                tooLong,
                LONGEST_LINKED_VALUE,
                TOO_LONG,
                task,
                Site.eachColumn(types, (type, c) -> "NULL"),
                END));
  }

  /** Also ends a link's reading of this run's views, which PostgreSQL cannot interrupt. */
  @Override
  void cancelRunning() throws SQLException {
    long own = connection.unwrap(org.mariadb.jdbc.Connection.class).getThreadId();
    try (Connection second = connect(access);
        Statement statement = second.createStatement()) {
      var running = new ArrayList<Long>();
      try (ResultSet queries =
          statement.executeQuery(
              """
              SELECT query_id FROM information_schema.processlist WHERE id <> CONNECTION_ID()
                AND info IS NOT NULL AND (id = %s OR (info LIKE 'SELECT%%' AND LOCATE('.`%s_', info)))
              """
                  .formatted(own, names.stem()))) {
        while (queries.next()) {
          running.add(queries.getLong(1));
        }
      }
      for (long query : running) {
        statement.execute("KILL QUERY ID " + query);
      }
    }
  }
}
