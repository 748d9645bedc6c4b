package dev.inlay.federation.internal.site;

import dev.inlay.duckdb.SqlColumn;
import dev.inlay.federation.internal.algebra.DuckType;
import dev.inlay.federation.internal.algebra.SourceTable;
import dev.inlay.federation.internal.sql.ServerDialect;
import dev.inlay.tables.files.StoredTable;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiPredicate;

/** A session with a database server, which drops all that it has made there. */
public abstract class ServerSite implements Site, AutoCloseable {
  final ServerAccess access;
  final RunNames names;
  final Connection connection;

  /** The statements that undo this run's work, in order. */
  private final Deque<String> undoing = new ArrayDeque<>();

  /** Keeps an interruption from meeting the statements that clean up. */
  private final Object interruption = new Object();

  private long setUpNanos;
  private boolean working = true;
  private volatile boolean interrupted;

  ServerSite(ServerAccess access, RunNames names, Connection connection) {
    this.access = access;
    this.names = names;
    this.connection = connection;
  }

  /** Sets the session up, and learns what it may do. */
  abstract void prepareSession() throws SQLException;

  /** Takes a run's lock for the rest of the session, unless another session has it. */
  abstract boolean tryLock(RunNames run) throws SQLException;

  /** The name and the kind of each object that this user's runs have made and not dropped. */
  abstract List<List<String>> runObjects() throws SQLException;

  /** The schema and the name of each table that may be so named, but for case. */
  abstract List<List<String>> candidates(List<String> name) throws SQLException;

  /** The schema and the name of each table that the user can see, but for the server's own. */
  abstract List<List<String>> everyTable() throws SQLException;

  abstract List<SourceTable.Field> fields(String schema, String table) throws SQLException;

  abstract void cancelRunning() throws SQLException;

  /** Whether a task can become a view that another server reads. */
  public abstract boolean publishes();

  /** Makes a task a view. */
  public abstract void publish(String name, String task, List<DuckType> types) throws SQLException;

  /** The schema of the shared objects. */
  abstract String schema();

  @Override
  public abstract ServerDialect dialect();

  @Override
  public final String name() {
    return access.name();
  }

  final void start() throws SQLException {
    prepareSession();
    if (!access.readOnly()) {
      tryLock(names);
      sweep();
    }
  }

  private void sweep() throws SQLException {
    var objects = new TreeMap<String, String>(RunNames.NEWEST_FIRST);
    runObjects().forEach(object -> objects.put(object.get(0), object.get(1)));
    for (var object : objects.entrySet()) {
      RunNames owner = RunNames.of(object.getKey());
      if (!owner.equals(names) && tryLock(owner)) {
        tryToDrop(dropping(object.getValue(), objectName(object.getKey(), true)));
      }
    }
  }

  private void tryToDrop(String statement) {
    try {
      define(statement);
    } catch (SQLException inUseOrLost) {
      // A killed run's statement may not have ended yet. The next run tries again.
    }
  }

  /**
   * Looks a table up. Case matters only where it tells two tables apart.
   *
   * @param path the source's name, perhaps a schema's, and the table's
   */
  public final SourceTable table(List<String> path) throws SQLException {
    List<String> name = path.subList(1, path.size());
    List<List<String>> found =
        candidates(name).stream()
            .filter(each -> keys(tail(each, name)).equals(keys(name)))
            .toList();
    List<List<String>> exact =
        found.stream().filter(each -> tail(each, name).equals(name)).toList();
    if (exact.isEmpty() && found.stream().map(each -> tail(each, name)).distinct().count() != 1) {
      String problem = found.isEmpty() ? "has no table " : "has several tables like ";
      throw new SQLException(
          "Catalog Error: source " + name() + " " + problem + String.join(".", name));
    }
    List<String> table = (exact.isEmpty() ? found : exact).get(0);
    return new SourceTable(
        name(), path, relation(table.get(0), table.get(1)), fields(table.get(0), table.get(1)));
  }

  final String relation(String schema, String table) {
    return dialect().name(schema) + "." + dialect().name(table);
  }

  /** Each schema's tables, with the columns of those that are to be described. */
  public final Map<String, Map<String, List<SqlColumn>>> schemas(
      BiPredicate<String, String> described) throws SQLException {
    var schemas = new TreeMap<String, Map<String, List<SqlColumn>>>();
    for (List<String> table : everyTable()) {
      String schema = table.get(0);
      String name = table.get(1);
      if (!name.matches(RunNames.PATTERN)) {
        var columns = new ArrayList<SqlColumn>();
        if (described.test(schema, name)) {
          fields(schema, name)
              .forEach(f -> columns.add(new SqlColumn(f.name(), f.type().toString())));
        }
        schemas.computeIfAbsent(schema, key -> new TreeMap<>()).put(name, columns);
      }
    }
    return schemas;
  }

  private static List<String> tail(List<String> table, List<String> name) {
    return table.subList(Math.max(0, table.size() - name.size()), table.size());
  }

  private static List<String> keys(List<String> name) {
    return name.stream().map(StoredTable::key).toList();
  }

  /** Makes an object, which is dropped later even if it is not known to have been made. */
  final void create(String kind, String fullName, String statement) throws SQLException {
    undoing.push(dropping(kind, fullName));
    requireGoingOn();
    define(statement);
  }

  private void define(String statement) throws SQLException {
    long start = System.nanoTime();
    execute(statement);
    setUpNanos += System.nanoTime() - start;
  }

  /** The time that making and dropping objects has taken. */
  public final long setUpNanos() {
    return setUpNanos;
  }

  String dropping(String kind, String fullName) {
    return "DROP " + kind + " IF EXISTS " + fullName;
  }

  /** Returns how many rows it changed. */
  final long run(String sql) throws SQLException {
    requireGoingOn();
    return execute(sql);
  }

  private long execute(String sql) throws SQLException {
    try (Statement statement = statement()) {
      statement.execute(sql);
      return statement.getLargeUpdateCount();
    }
  }

  final Statement statement() throws SQLException {
    Statement statement = connection.createStatement();
    statement.setEscapeProcessing(false);
    return statement;
  }

  /** A small result as text. NULL comes as an empty string. */
  final List<List<String>> rows(String sql) throws SQLException {
    requireGoingOn();
    try (Statement statement = statement();
        ResultSet result = statement.executeQuery(sql)) {
      var rows = new ArrayList<List<String>>();
      while (result.next()) {
        var row = new ArrayList<String>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(Objects.requireNonNullElse(result.getString(i), ""));
        }
        rows.add(row);
      }
      return rows;
    }
  }

  final double[] numbers(String sql) throws SQLException {
    return rows(sql).get(0).stream()
        .mapToDouble(text -> text.isEmpty() ? 0 : Double.parseDouble(text))
        .toArray();
  }

  final void requireGoingOn() throws SQLException {
    if (interrupted) {
      throw SiteFailure.cancelled();
    }
  }

  final String definitions(List<DuckType> types) {
    return Site.eachColumn(types, (type, column) -> column + " " + dialect().columnType(type));
  }

  @Override
  public final void interrupt() {
    interrupted = true;
    synchronized (interruption) {
      try {
        if (working) {
          cancelRunning();
        }
      } catch (SQLException unreachable) {
        // Then the running step fails too, and says why.
      }
    }
  }

  /** Drops this run's objects. Any that a lost server keeps are left to the next run. */
  @Override
  public final void close() {
    synchronized (interruption) {
      working = false;
    }
    try (connection) {
      while (!undoing.isEmpty()) {
        tryToDrop(undoing.pop());
      }
    } catch (SQLException lost) {
      // The session's end frees the run's lock.
    }
  }
}
