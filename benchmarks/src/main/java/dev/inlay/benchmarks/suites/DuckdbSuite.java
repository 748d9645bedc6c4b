package dev.inlay.benchmarks.suites;

import dev.inlay.arrow.InlayArrowReader;
import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.data.Datasets;
import dev.inlay.benchmarks.harness.Contest;
import dev.inlay.benchmarks.harness.Results;
import dev.inlay.benchmarks.readers.DuckDb;
import dev.inlay.duckdb.InlayDuckDb;
import dev.inlay.duckdb.ReadCounters;
import dev.inlay.parquet.Layout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.duckdb.DuckDBConnection;

/**
 * SQL in DuckDB on one thread: the compact file through {@code read_inlay} and through an Arrow
 * stream, against DuckDB's own reader on the Zstandard file.
 */
public final class DuckdbSuite implements Suite {
  private static final Pattern COLUMN = Pattern.compile("l_[a-z]+");

  private record Query(String name, UnaryOperator<String> sql) {}

  private static final List<Query> QUERIES =
      List.of(
          new Query("TPC-H Q1", Queries::q1),
          new Query("TPC-H Q6", Queries::q6),
          new Query("Maximum of every column", table -> "SELECT max(COLUMNS(*)) FROM " + table));

  @Override
  public void run(Bench bench) throws Exception {
    Datasets data = bench.data();
    var ratios = new ArrayList<List<?>>();
    try (var allocator = new RootAllocator();
        var duckDb = new DuckDb()) {
      ReadCounters counters = InlayDuckDb.register(duckDb.connection());
      for (Query query : QUERIES) {
        Contest contest = bench.contest(query.name() + " in DuckDB");
        contest.add("duckdb", () -> duckDb.query(query.sql().apply(DuckDb.table(data.lineitem()))));
        contest.add(
            "inlay",
            () -> {
              String file = InlayDuckDb.literal(data.lineitem(Layout.COMPACT).toString());
              return duckDb.query(query.sql().apply("read_inlay(" + file + ")"));
            });
        contest.add(
            "arrow-stream",
            () -> throughArrow(duckDb, query, data.lineitem(Layout.COMPACT), allocator));
        Results results = bench.run(contest);
        if (counters.standardPages() > 0) {
          throw new IllegalStateException("read_inlay read standard pages");
        }
        ratios.add(
            List.of(
                query.name(),
                results.speedup("inlay", "duckdb"),
                results.speedup("arrow-stream", "duckdb")));
      }
    }
    bench
        .report()
        .table(
            "Speed against DuckDB's own Parquet reader",
            List.of("Query", "read_inlay", "Arrow stream"),
            ratios);
  }

  /** DuckDB tells a stream nothing about the query, so the columns are chosen for it here. */
  private static List<List<String>> throughArrow(
      DuckDb duckDb, Query query, Path file, BufferAllocator allocator) throws Exception {
    String[] columns =
        COLUMN
            .matcher(query.sql().apply(""))
            .results()
            .map(MatchResult::group)
            .distinct()
            .toArray(String[]::new);
    var reader = InlayArrowReader.builder(file);
    if (columns.length > 0) {
      reader.columns(columns);
    }
    try (var stream = ArrowArrayStream.allocateNew(allocator)) {
      reader.build(allocator).exportTo(stream);
      duckDb.connection().unwrap(DuckDBConnection.class).registerArrowStream("batches", stream);
      return duckDb.query(query.sql().apply("batches"));
    }
  }
}
