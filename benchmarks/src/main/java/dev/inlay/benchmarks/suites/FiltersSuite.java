package dev.inlay.benchmarks.suites;

import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.data.Form;
import dev.inlay.benchmarks.harness.Contest;
import dev.inlay.benchmarks.harness.Results;
import dev.inlay.benchmarks.harness.Target;
import dev.inlay.benchmarks.readers.Checksum;
import dev.inlay.benchmarks.readers.DistantFile;
import dev.inlay.benchmarks.readers.DuckDb;
import dev.inlay.benchmarks.readers.EmbeddedShare;
import dev.inlay.benchmarks.readers.InlayScan;
import dev.inlay.benchmarks.readers.ParquetJavaFilter;
import dev.inlay.benchmarks.readers.Vortex;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.ScanBuilder;
import dev.inlay.parquet.ScanStats;
import dev.vortex.api.Expression;
import dev.vortex.api.ScanOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import org.jspecify.annotations.Nullable;

/** Reading part of lineitem: filters, rows by number, and storage that is slow to answer. */
public final class FiltersSuite implements Suite {
  private static final int RANDOM_ROWS = 1000;
  private static final String STOCK = "parquet-java";

  /** Adds what it reads to the checksum, if there is one. */
  private interface Reading {
    void read(@Nullable Checksum checksum) throws Exception;
  }

  private final ParquetJavaFilter stock = new ParquetJavaFilter();
  private final Map<Form, Path> files = new EnumMap<>(Form.class);
  private boolean warm;

  @Override
  public void run(Bench bench) throws Exception {
    Path compact = bench.data().lineitem(Form.COMPACT);
    for (Form form : bench.forms()) {
      files.put(form, bench.data().lineitem(form));
    }
    FilterQuery q6 = FilterQuery.q6();
    FilterQuery part = FilterQuery.key("l_partkey", Math.round(123_457 * bench.data().scale()));
    // Order keys come in runs of eight, one run in each 32 numbers.
    long orderKey = Math.round(100_003 * bench.data().scale()) * 32 + 1;
    FilterQuery order = FilterQuery.key("l_orderkey", orderKey);
    try (var duckDb = new DuckDb()) {
      Results results = compare(bench, q6, duckDb);
      speedup(bench, results, Form.DUAL, STOCK, 15);
      speedup(bench, results, Form.COMPACT, STOCK, 10);
      speedup(bench, results, Form.COMPACT, "duckdb", 1);
      speedup(bench, compare(bench, part, duckDb), Form.COMPACT, STOCK, 20);
      compare(bench, order, duckDb);
    }
    long bytesRead = scan(InlayFile.open(compact), filtered(order), null).bytesRead();
    bench
        .report()
        .target(
            order.title() + ": per cent of the file read",
            100.0 * bytesRead / Files.size(compact),
            Target.atMost(2));
    fetchRows(bench, compact);
    readFromAfar(bench, compact, List.of(q6, part, order));
  }

  private static void speedup(Bench bench, Results results, Form form, String peer, double least) {
    String measure = "%s: %s against %s".formatted(results.title(), form.contender(), peer);
    bench.report().target(measure, results.speedup(form.contender(), peer), Target.atLeast(least));
  }

  private void enterEachForm(
      Contest contest, List<String> columns, Function<InlayFile, ScanBuilder> builder) {
    files.forEach(
        (form, file) ->
            contest.add(
                form.contender(),
                answer(
                    sum ->
                        EmbeddedShare.of(file, columns)
                            .require(scan(InlayFile.open(file), builder, sum))),
                () -> scan(InlayFile.open(file), builder, null)));
  }

  private Results compare(Bench bench, FilterQuery query, DuckDb duckDb) throws Exception {
    Path zstandard = bench.data().lineitem();
    Contest contest = bench.contest(query.title()).alreadyWarm(warm);
    warm = true;
    enterEachForm(contest, query.columns(), filtered(query));
    var filter = FilterCompat.get(query.predicate());
    enter(
        contest,
        STOCK,
        sum -> stock.scan(new LocalInputFile(zstandard), query.columns(), filter, sum));
    String columns = query.columns().isEmpty() ? "*" : String.join(", ", query.columns());
    String sql =
        "SELECT %s FROM %s WHERE %s".formatted(columns, DuckDb.table(zstandard), query.sql());
    contest.add(
        "duckdb",
        answer(sum -> duckDb.digest(sql, sum == null ? new Checksum() : sum)),
        () -> duckDb.query("SELECT max(COLUMNS(*)) FROM (" + sql + ")"));
    var vortex = new Vortex();
    enter(
        contest, "vortex", sum -> vortex.scan(vortex.lineitem(bench.data()), options(query), sum));
    Results results = bench.run(contest, STOCK, Form.STANDARD.contender());
    Path dual = files.get(Form.DUAL);
    if (dual != null) {
      EmbeddedShare share = EmbeddedShare.of(dual, query.columns());
      bench.report().paragraph("The dual file embeds " + share + " chunks of these columns.");
    }
    return results;
  }

  private static ScanOptions options(FilterQuery query) {
    var options = ScanOptions.builder().filter(query.vortex().get());
    if (!query.columns().isEmpty()) {
      options.projection(
          Expression.select(query.columns().toArray(String[]::new), Expression.root()));
    }
    return options.build();
  }

  private void fetchRows(Bench bench, Path compact) throws Exception {
    long[] rows;
    try (InlayFile file = InlayFile.open(compact)) {
      rows =
          new Random(1).longs(0, file.rowCount()).distinct().limit(RANDOM_ROWS).sorted().toArray();
    }
    Contest contest = bench.contest("1,000 random rows by number, all columns").alreadyWarm(warm);
    Reading fetch = sum -> scan(InlayFile.open(compact), file -> file.scan().rows(rows), sum);
    enterEachForm(contest, List.of(), file -> file.scan().rows(rows));
    // The yardstick reads other rows, so it has no answer of its own.
    contest.add("compact-full-scan", answer(fetch), () -> new InlayScan().scan(compact, null));
    var vortex = new Vortex();
    enter(
        contest,
        "vortex",
        sum -> vortex.scan(vortex.lineitem(bench.data()), ScanOptions.includeRows(rows), sum));
    Results results = bench.run(contest);
    bench
        .report()
        .target(
            results.title() + ": share of a full scan, compact",
            results.cpu(Form.COMPACT.contender()) / results.cpu("compact-full-scan"),
            Target.atMost(0.25));
  }

  private void readFromAfar(Bench bench, Path compact, List<FilterQuery> queries) throws Exception {
    Path zstandard = bench.data().lineitem();
    var ours = new DistantFile(compact);
    var theirs = new DistantFile(zstandard);
    InlayFile.open(ours).close();
    ParquetFileReader.open(theirs).close();
    bench
        .report()
        .target("Requests to open a file", ours.requests(), Target.atMost(theirs.requests()));

    Contest all = bench.contest("At 30 ms a request: full scan");
    enter(all, "inlay distant", sum -> scan(InlayFile.open(ours), InlayFile::scan, sum));
    enter(
        all, "parquet-java distant", sum -> stock.scan(theirs, List.of(), FilterCompat.NOOP, sum));
    noSlower(bench, all);
    for (FilterQuery query : queries) {
      Contest contest = bench.contest("At 30 ms a request: " + query.title());
      var filter = FilterCompat.get(query.predicate());
      enter(contest, "inlay distant", sum -> scan(InlayFile.open(ours), filtered(query), sum));
      enter(
          contest, "parquet-java distant", sum -> stock.scan(theirs, query.columns(), filter, sum));
      noSlower(bench, contest);
    }
  }

  private static void noSlower(Bench bench, Contest contest) throws Exception {
    Results results = bench.run(contest.once());
    bench
        .report()
        .target(
            results.title() + ": times as fast as parquet-java, elapsed",
            results.wall("parquet-java distant") / results.wall("inlay distant"),
            Target.atLeast(1));
  }

  private static Function<InlayFile, ScanBuilder> filtered(FilterQuery query) {
    return file -> {
      ScanBuilder scan = file.scan().filter(query.predicate());
      return query.columns().isEmpty()
          ? scan
          : scan.columns(query.columns().toArray(String[]::new));
    };
  }

  /** Closes the file. */
  private static ScanStats scan(
      InlayFile file, Function<InlayFile, ScanBuilder> builder, @Nullable Checksum checksum)
      throws IOException {
    try (file;
        Scan scan = builder.apply(file).build()) {
      scan.forEach(1, batch -> InlayScan.consume(batch, checksum));
      if (scan.stats().rows() == 0) {
        throw new IllegalStateException("the query matches no row, and so proves nothing");
      }
      return scan.stats();
    }
  }

  private static void enter(Contest contest, String name, Reading reading) {
    contest.add(name, answer(reading), () -> reading.read(null));
  }

  private static Callable<String> answer(Reading reading) {
    return () -> {
      var checksum = new Checksum();
      reading.read(checksum);
      return checksum.value();
    };
  }
}
