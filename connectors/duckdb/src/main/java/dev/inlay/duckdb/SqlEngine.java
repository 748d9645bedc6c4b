package dev.inlay.duckdb;

import dev.inlay.duckdb.internal.CApi;
import dev.inlay.duckdb.internal.Call;
import dev.inlay.duckdb.internal.DuckDbLibrary;
import dev.inlay.parquet.ReadOptions;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * An in-memory DuckDB database whose {@code read_inlay} skips the partitions, files, pages and rows
 * that a query's conditions rule out. It never fetches or loads an extension. Thread-safe.
 */
public final class SqlEngine implements AutoCloseable {
  private static @Nullable Long environment;

  private final long[] instance;
  private final ReadCounters counters = new ReadCounters();

  private SqlEngine(long instance) {
    this.instance = new long[] {instance};
  }

  /** Opens a database with the default options and settings. */
  public static SqlEngine open() throws SQLException {
    return open(ReadOptions.DEFAULT, new Properties());
  }

  /**
   * Opens a database.
   *
   * @param options the decoder policy, limits and strictness for every file that it reads
   * @param settings DuckDB's, such as {@code threads}
   */
  public static SqlEngine open(ReadOptions options, Properties settings) throws SQLException {
    Properties all = InlayDuckDb.withDefaults(settings);
    all.merge(
        "disabled_optimizers", NativeFunction.SHARING_OPTIMIZER, (own, ours) -> own + "," + ours);
    List<String> names = List.copyOf(all.stringPropertyNames());
    long shared = environment();
    try (var call = new Call()) {
      long[] values = call.strings(names.stream().map(all::getProperty).toList());
      var engine =
          new SqlEngine(
              call.word(
                  CApi.instanceCreateWithOptions(
                      shared, call.strings(names), values, names.size(), call.out, call.error)));
      try {
        call.check(
            CApi.instanceAttach(
                engine.instance[0],
                call.string("memory"),
                call.string(":memory:"),
                0,
                (byte) 1,
                call.error));
        try (SqlSession session = engine.connect()) {
          NativeFunction.register(session.handle(), new ReadInlay(options, engine.counters));
        }
        return engine;
      } catch (SQLException | RuntimeException failure) {
        engine.close();
        throw failure;
      }
    }
  }

  private static synchronized long environment() throws SQLException {
    if (environment == null) {
      DuckDbLibrary.load();
      var call = new Call();
      environment = call.word(CApi.environmentCreate(call.out, call.error));
    }
    return environment;
  }

  /** What {@code read_inlay} has read in all sessions. */
  public ReadCounters counters() {
    return counters;
  }

  /** A new session, for the caller to close. */
  public synchronized SqlSession connect() throws SQLException {
    if (instance[0] == 0) {
      throw new SQLException("the database is closed");
    }
    var call = new Call();
    return new SqlSession(call.word(CApi.connectionCreate(instance[0], call.out, call.error)));
  }

  /** The database goes once its sessions and their results are closed too. */
  @Override
  public synchronized void close() {
    CApi.instanceDestroy(instance);
  }
}
