package dev.inlay.benchmarks.suites;

import static dev.inlay.benchmarks.harness.Target.atLeast;
import static dev.inlay.benchmarks.harness.Target.atMost;

import dev.inlay.arrow.InlayArrowReader;
import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.data.Datasets;
import dev.inlay.benchmarks.harness.Contest;
import dev.inlay.benchmarks.harness.Fork;
import dev.inlay.benchmarks.harness.Results;
import dev.inlay.benchmarks.harness.Target;
import dev.inlay.benchmarks.readers.DuckDb;
import dev.inlay.benchmarks.readers.EngineQueries;
import dev.inlay.duckdb.InlayDuckDb;
import dev.inlay.duckdb.ReadCounters;
import dev.inlay.parquet.Layout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/**
 * SQL in DuckDB: {@code read_inlay} against DuckDB's own reader on the Zstandard file, warm on one
 * thread and as a whole command. The controls are {@code read_inlay} on the standard file, and over
 * JDBC, which pushes no filter down.
 */
public final class DuckdbSuite implements Suite {
  private static final Pattern COLUMN = Pattern.compile("l_[a-z]+");
  private static final Pattern ALL_COLUMNS = Pattern.compile("max\\(COLUMNS|SELECT \\*");
  private static final String PEER = "duckdb";
  private static final String COMPACT = "inlay";
  private static final String STANDARD = "inlay-standard";
  private static final String NO_PUSHDOWN = "inlay-jdbc";
  private static final String STREAM = "arrow-stream";

  private record Query(String name, UnaryOperator<String> sql, @Nullable Target target) {}

  @Override
  public void run(Bench bench) throws Exception {
    long key = Math.round(100_003 * bench.data().scale()) * 32 + 1;
    var lookup =
        new Query(
            "One order by its key",
            table -> "SELECT * FROM " + table + " WHERE l_orderkey = " + key,
            atLeast(5));
    List<Query> queries =
        List.of(
            new Query("TPC-H Q1", Queries::q1, atLeast(1.1)),
            new Query("TPC-H Q6", Queries::q6, atLeast(2.5)),
            lookup,
            new Query(
                "Maximum of every column", table -> "SELECT max(COLUMNS(*)) FROM " + table, null));
    List<String> ours = List.of(COMPACT, STANDARD, NO_PUSHDOWN, STREAM);
    var ratios = new ArrayList<List<?>>();
    for (Query query : queries) {
      Results results = warm(bench, query);
      var row = new ArrayList<Object>(List.of(query.name()));
      ours.forEach(contender -> row.add(results.speedup(contender, PEER)));
      ratios.add(row);
      if (query.target() != null) {
        bench
            .report()
            .target(
                query.name() + ": read_inlay against read_parquet",
                results.speedup(COMPACT, PEER),
                query.target());
      }
    }
    bench
        .report()
        .table(
            "Speed against DuckDB's own Parquet reader",
            List.of(
                "Query", "Compact", "Standard", "Compact over JDBC", "Compact as an Arrow stream"),
            ratios);
    wholeCommand(bench, lookup);
  }

  private static Results warm(Bench bench, Query query) throws Exception {
    Datasets data = bench.data();
    Path compact = data.lineitem(Layout.COMPACT);
    String onPeer = query.sql().apply(DuckDb.table(data.lineitem()));
    String onCompact = query.sql().apply(readInlay(compact));
    String onStandard = query.sql().apply(readInlay(data.lineitem(Layout.STANDARD)));
    try (var allocator = new RootAllocator();
        var engine = new EngineQueries();
        var control = new EngineQueries();
        var jdbc = new DuckDb()) {
      ReadCounters overJdbc = InlayDuckDb.register(jdbc.connection());
      Contest contest =
          bench
              .contest(query.name() + " in DuckDB")
              .add(PEER, () -> engine.query(asText(onPeer)), () -> engine.query(onPeer))
              .add(COMPACT, () -> engine.query(asText(onCompact)), () -> engine.query(onCompact))
              .add(
                  STANDARD,
                  () -> control.query(asText(onStandard)),
                  () -> control.query(onStandard))
              .add(NO_PUSHDOWN, () -> jdbc.query(asText(onCompact)), () -> jdbc.query(onCompact))
              .add(
                  STREAM,
                  () ->
                      throughArrow(jdbc, asText(query.sql().apply("batches")), compact, allocator));
      Results results = bench.run(contest);
      if (engine.counters().standardPages() + overJdbc.standardPages() > 0) {
        throw new IllegalStateException("read_inlay read standard pages");
      }
      return results;
    }
  }

  private static void wholeCommand(Bench bench, Query query) throws Exception {
    // The usual Java runs it, as that has made the launcher's class archive.
    String java = "JAVA_HOME=" + System.getenv().getOrDefault("JAVA_HOME", "");
    String launcher = bench.root().resolve("inlay").toString();
    Datasets data = bench.data();
    Contest contest = bench.contest(query.name() + " with `inlay query`, in a fresh process");
    for (Map.Entry<String, String> table :
        List.of(
            Map.entry(PEER, DuckDb.table(data.lineitem())),
            Map.entry(COMPACT, readInlay(data.lineitem(Layout.COMPACT))),
            Map.entry(STANDARD, readInlay(data.lineitem(Layout.STANDARD))))) {
      List<String> command =
          List.of("env", java, launcher, "query", query.sql().apply(table.getValue()));
      contest.addCommand(table.getKey(), () -> Fork.output(command), command);
    }
    Results results = bench.run(contest);
    bench
        .report()
        .target(
            results.title() + ": elapsed time against read_parquet",
            results.wall(COMPACT) / results.wall(PEER),
            atMost(1.4));
  }

  private static String readInlay(Path file) {
    return "read_inlay(" + InlayDuckDb.literal(file.toString()) + ")";
  }

  /** JDBC and Arrow spell values differently, so DuckDB spells the answers. */
  private static String asText(String sql) {
    return "SELECT COLUMNS(*)::VARCHAR FROM (" + sql + ")";
  }

  /** DuckDB tells a stream nothing about the query, so the columns are chosen for it here. */
  private static List<List<String>> throughArrow(
      DuckDb duckDb, String sql, Path file, BufferAllocator allocator) throws Exception {
    String[] columns =
        COLUMN.matcher(sql).results().map(MatchResult::group).distinct().toArray(String[]::new);
    var reader = InlayArrowReader.builder(file);
    if (!ALL_COLUMNS.matcher(sql).find()) {
      reader.columns(columns);
    }
    try (var stream = ArrowArrayStream.allocateNew(allocator)) {
      reader.build(allocator).exportTo(stream);
      duckDb.connection().unwrap(DuckDBConnection.class).registerArrowStream("batches", stream);
      return duckDb.query(sql);
    }
  }
}
