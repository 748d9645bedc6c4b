package dev.inlay.benchmarks.suites;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.federation.TpchServers;
import dev.inlay.benchmarks.federation.TpchTables;
import dev.inlay.benchmarks.harness.Target;
import dev.inlay.duckdb.InlayDuckDb;
import dev.inlay.duckdb.SqlEngine;
import dev.inlay.duckdb.SqlSession;
import dev.inlay.federation.FederatedQuery;
import dev.inlay.federation.Federation;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/**
 * TPC-H's join queries over a lake and three servers, against a mediator that pulls each filtered
 * and projected table into DuckDB. The mediator is the same code with delegation off, so the two
 * share their transport. Every answer must equal that of one DuckDB on stock Parquet files. {@code
 * --only} takes the names of spreads.
 */
public final class FederationSuite implements Suite {
  private static final double SLOW = 100e6;
  private static final double UNLIMITED = Double.POSITIVE_INFINITY;
  private static final Pattern TABLE = Pattern.compile("@(\\w+)");

  /** The tables of the lake, of two PostgreSQL servers and of MariaDB. */
  private record Spread(String name, String lake, String pg1, String pg2, String maria) {
    Map<String, String> places() {
      var places = new TreeMap<String, String>();
      Map.of("lake", lake, "pg1", pg1, "pg2", pg2, "maria", maria)
          .forEach(
              (source, tables) -> List.of(tables.split(" ")).forEach(t -> places.put(t, source)));
      return places;
    }
  }

  private static final List<Spread> SPREADS =
      List.of(
          new Spread(
              "scattered",
              "lineitem",
              "orders",
              "part partsupp supplier",
              "customer nation region"),
          new Spread(
              "facts-in-lake",
              "lineitem orders",
              "customer nation region",
              "partsupp supplier",
              "part"),
          new Spread(
              "facts-on-server",
              "part nation region",
              "lineitem orders",
              "customer",
              "partsupp supplier"));

  private record Sample(double seconds, double bytes, double overhead) {
    Sample untimed() {
      return new Sample(Double.NaN, bytes, Double.NaN);
    }
  }

  private record Row(
      String query,
      Sample ours,
      Sample mediator,
      Sample unlinked,
      Sample oursSlow,
      Sample mediatorSlow) {}

  @Override
  public void run(Bench bench) throws Exception {
    var tables = new TpchTables(bench.data());
    // The servers' own user must be able to reach it.
    String usual = System.getProperty("java.io.tmpdir") + "/inlay-benchmark-servers";
    var all = new ArrayList<Row>();
    try (var servers =
        new TpchServers(
            bench.root(), Path.of(System.getProperty("inlay.servers", usual)), tables)) {
      servers.start();
      for (Spread spread : SPREADS) {
        if (bench.settings().includes(spread.name)) {
          var rows = new ArrayList<Row>();
          for (Map.Entry<String, String> query : queries().entrySet()) {
            var trial = new Trial(servers, expected(tables, query.getValue()));
            rows.add(
                trial.run(query.getKey(), query.getValue(), spread, bench.settings().rounds()));
          }
          print(bench, spread, rows);
          all.addAll(rows);
        }
      }
    }
    addTargets(bench, "all spreads", all);
  }

  /** By their names. Each table is written {@code @name}. */
  private static Map<String, String> queries() throws IOException {
    var queries =
        new TreeMap<String, String>(Comparator.comparingInt(n -> Integer.parseInt(n.substring(1))));
    try (InputStream file = TpchTables.class.getResourceAsStream("queries.sql")) {
      String text = new String(Objects.requireNonNull(file).readAllBytes(), UTF_8);
      Pattern.compile("(?s)-- (Q\\d+)\n(.*?);")
          .matcher(text)
          .results()
          .forEach(query -> queries.put(query.group(1), query.group(2)));
    }
    return queries;
  }

  private static String expected(TpchTables tables, String query) throws Exception {
    try (SqlEngine engine = SqlEngine.open();
        SqlSession session = engine.connect();
        var allocator = new RootAllocator()) {
      for (String table : TABLE.matcher(query).results().map(name -> name.group(1)).toList()) {
        String file = InlayDuckDb.literal(tables.parquet(table).toString());
        session.run("CREATE OR REPLACE VIEW " + table + " AS FROM read_parquet(" + file + ")");
      }
      return text(session.query(query.replace("@", ""), allocator));
    }
  }

  private static String text(ArrowReader batches) throws IOException {
    try (batches) {
      var text = new StringBuilder(batches.getVectorSchemaRoot().getSchema().toString());
      while (batches.loadNextBatch()) {
        text.append(batches.getVectorSchemaRoot().contentToTSVString().split("\n", 2)[1]);
      }
      return text.toString();
    }
  }

  private record Trial(TpchServers servers, String expected) {
    Row run(String name, String query, Spread spread, int rounds) throws Exception {
      Map<String, String> places = spread.places();
      String sql = TABLE.matcher(query).replaceAll(table -> places.get(table.group(1)) + ".$1");
      Federation linked = Federation.of(servers.sources(places, true));
      Federation unlinked = Federation.of(servers.sources(places, false));
      Callable<FederatedQuery> ours = () -> linked.prepare(sql);
      Callable<FederatedQuery> mediator = () -> linked.preparePulling(sql);
      // This also warms the JVM and the servers' caches up.
      Sample control = once(() -> unlinked.prepare(sql), UNLIMITED);
      if (rounds == 0) {
        Sample delegated = once(ours, UNLIMITED).untimed();
        Sample pulled = once(mediator, UNLIMITED).untimed();
        return new Row(name, delegated, pulled, control, delegated, pulled);
      }
      var timed = Stream.generate(ArrayList<Sample>::new).limit(4).toList();
      for (int round = 0; round < rounds; round++) {
        for (int i = 0; i < timed.size(); i++) {
          timed.get(i).add(once(i % 2 == 0 ? ours : mediator, i < 2 ? SLOW : UNLIMITED));
        }
      }
      List<Sample> medians = timed.stream().map(Trial::median).toList();
      return new Row(name, medians.get(2), medians.get(3), control, medians.get(0), medians.get(1));
    }

    private static Sample median(List<Sample> samples) {
      samples.sort(Comparator.comparingDouble(Sample::seconds));
      return samples.get(samples.size() / 2);
    }

    private Sample once(Callable<FederatedQuery> planning, double bitsPerSecond) throws Exception {
      servers.limit(bitsPerSecond);
      long before = servers.bytes();
      long start = System.nanoTime();
      try (var allocator = new RootAllocator();
          FederatedQuery query = planning.call()) {
        long planned = System.nanoTime();
        String answer = text(query.execute(allocator));
        double seconds = (System.nanoTime() - start) / 1e9;
        if (!answer.equals(expected)) {
          throw new IllegalStateException(query.plan() + " gave " + answer + ", not " + expected);
        }
        double overhead = (planned - start + query.setUpTime().toNanos()) / 1e9;
        return new Sample(seconds, (double) (servers.bytes() - before), overhead);
      }
    }
  }

  private static void print(Bench bench, Spread spread, List<Row> rows) {
    bench
        .report()
        .table(
            "Federation, " + spread,
            List.of(
                "Query",
                "Moved, MB",
                "Without links, MB",
                "Mediator, MB",
                "At 100 Mbit/s, s",
                "Mediator, s",
                "Unthrottled, s",
                "Mediator, s",
                "Planning and set-up, s"),
            rows.stream()
                .map(
                    row ->
                        List.of(
                            row.query,
                            row.ours.bytes / 1e6,
                            row.unlinked.bytes / 1e6,
                            row.mediator.bytes / 1e6,
                            row.oursSlow.seconds,
                            row.mediatorSlow.seconds,
                            row.ours.seconds,
                            row.mediator.seconds,
                            row.oursSlow.overhead))
                .toList());
    addTargets(bench, spread.name, rows);
  }

  private static void addTargets(Bench bench, String name, List<Row> rows) {
    bench
        .report()
        .paragraph(
            "Federation, %s: unthrottled time against the mediator's, geometric mean: %.2f."
                .formatted(name, mean(rows, row -> row.ours.seconds / row.mediator.seconds)));
    bench
        .report()
        .target(
            "Federation, " + name + ": bytes against the mediator's, geometric mean",
            mean(rows, row -> row.ours.bytes / row.mediator.bytes),
            Target.atMost(0.333));
    bench
        .report()
        .target(
            "Federation, " + name + ": time against the mediator's at 100 Mbit/s, geometric mean",
            mean(rows, row -> row.oursSlow.seconds / row.mediatorSlow.seconds),
            Target.atMost(1));
    bench
        .report()
        .target(
            "Federation, " + name + ": the longest planning and set-up, s",
            rows.stream().mapToDouble(row -> row.oursSlow.overhead).max().orElse(Double.NaN),
            Target.atMost(1));
  }

  private static double mean(List<Row> rows, ToDoubleFunction<Row> ratio) {
    return Math.exp(rows.stream().mapToDouble(ratio).map(Math::log).average().orElse(Double.NaN));
  }
}
