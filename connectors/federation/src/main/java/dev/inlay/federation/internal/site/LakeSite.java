package dev.inlay.federation.internal.site;

import dev.inlay.duckdb.InlayDuckDb;
import dev.inlay.duckdb.ReadCounters;
import dev.inlay.duckdb.SqlColumn;
import dev.inlay.duckdb.SqlEngine;
import dev.inlay.duckdb.SqlQuery;
import dev.inlay.duckdb.SqlSession;
import dev.inlay.federation.internal.algebra.Algebra;
import dev.inlay.federation.internal.algebra.DuckType;
import dev.inlay.federation.internal.algebra.SourceScan;
import dev.inlay.federation.internal.algebra.SourceTable;
import dev.inlay.federation.internal.algebra.SourceTable.Field;
import dev.inlay.federation.internal.algebra.SourceTable.Traits;
import dev.inlay.federation.internal.site.ScanStatistics.Values;
import dev.inlay.federation.internal.sql.Dialect;
import dev.inlay.federation.internal.sql.DuckDialect;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.tables.Table;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.files.StoredTable;
import java.io.IOException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Inlay's own DuckDB, which reads every folder and returns the answer. */
public final class LakeSite implements Site, AutoCloseable {
  public static final String NAME = "inlay";

  private static final int SAMPLED_ROWS = 4000;
  private static final int USUAL_LINE_LIMIT = 2_000_000;

  private static final Pattern UNFIT =
      Pattern.compile("Could not convert string .*|\\w+ field value out of range.*");

  private final ReadOptions options;
  private final SqlEngine engine;
  private final SqlSession session;
  private final BufferAllocator allocator;
  private final Dialect dialect = new DuckDialect();
  private final Map<List<String>, Location> locations = new HashMap<>();
  private final Map<SourceScan, Survey> surveys = new HashMap<>();
  private volatile boolean interrupted;

  private record Survey(double rows, FooterRanges ranges, FirstRows sample) {}

  public LakeSite(ReadOptions options) throws SQLException {
    this.options = options;
    this.engine = SqlEngine.open(options, new Properties());
    try {
      this.session = engine.connect();
    } catch (SQLException failure) {
      engine.close();
      throw failure;
    }
    this.allocator = new RootAllocator();
  }

  public SqlSession session() {
    return session;
  }

  public ReadCounters counters() {
    return engine.counters();
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Dialect dialect() {
    return dialect;
  }

  @Override
  public boolean receives() {
    return true;
  }

  /** A folder's table, whose columns are not known yet. */
  public static String relation(Location location) {
    return "read_inlay(" + InlayDuckDb.literal(location.toString()) + ")";
  }

  /** A folder's tables, with the columns of those that are to be described and can be read. */
  public Map<String, List<SqlColumn>> tables(Location folder, Predicate<String> described)
      throws IOException {
    var tables = new TreeMap<String, List<SqlColumn>>();
    for (StoredTable table : StoredTable.in(folder).values()) {
      try {
        tables.put(
            table.name(),
            described.test(table.name()) ? columns("FROM " + relation(table.path())) : List.of());
      } catch (IOException | SQLException unreadable) {
        tables.put(table.name(), List.of());
      }
    }
    return tables;
  }

  /** The columns of a query's result. */
  public List<SqlColumn> columns(String sql) throws SQLException {
    try (SqlQuery bound = session.prepare(sql)) {
      return bound.columns();
    }
  }

  /** A folder's table. The types of its columns are read from the bound query. */
  public SourceTable table(List<String> path, Location location, List<SqlColumn> columns) {
    locations.put(path, location);
    List<Field> fields =
        columns.stream()
            .map(
                column ->
                    new Field(
                        column.name(),
                        DuckType.Kind.OTHER.type(),
                        UnaryOperator.identity(),
                        Traits.NONE))
            .toList();
    return new SourceTable(NAME, path, relation(location), fields);
  }

  @Override
  public ScanStatistics statistics(SourceScan scan) throws SQLException, IOException {
    Survey survey = survey(scan);
    List<Values> sampled = survey.sample.statistics(survey.rows).columns();
    var columns = new ArrayList<Values>();
    for (int i = 0; i < sampled.size(); i++) {
      Values values = sampled.get(i);
      columns.add(new Values(Math.min(values.distinct(), survey.ranges.size(i)), values.length()));
    }
    return new ScanStatistics(survey.rows, columns);
  }

  @Override
  public double selectivity(SourceScan scan, List<RexNode> conjuncts)
      throws SQLException, IOException {
    Survey survey = survey(scan);
    FooterRanges.Bounded bounded = survey.ranges.apply(conjuncts);
    return bounded.others().isEmpty()
        ? bounded.share()
        : bounded.share()
            * survey.sample.selectivity(Algebra.and(bounded.others()), test -> "TRY(" + test + ")");
  }

  private Survey survey(SourceScan scan) throws SQLException, IOException {
    Survey survey = surveys.get(scan);
    if (survey == null) {
      String name = "temp.main.inlay_sample_" + surveys.size();
      run("CREATE TEMP TABLE " + name + " AS " + FirstRows.subquery(dialect, scan, SAMPLED_ROWS));
      Location location = Objects.requireNonNull(locations.get(scan.table().path()));
      Table table = Table.open(List.of(location.toString()), options);
      var sample =
          new FirstRows(
              dialect,
              scan,
              name,
              SAMPLED_ROWS,
              value -> "strlen(" + value + "::VARCHAR)",
              // DuckDB makes a join of each count(DISTINCT), and some hundreds overflow its stack.
              value -> "list_unique(list(" + value + "))",
              this::numbers);
      survey =
          new Survey((double) table.storedRows(), new FooterRanges(table, scan.fields()), sample);
      surveys.put(scan, survey);
    }
    return survey;
  }

  private double[] numbers(String sql) throws SQLException, IOException {
    return firstRow(sql).stream()
        .mapToDouble(value -> value instanceof Number number ? number.doubleValue() : 0)
        .toArray();
  }

  /** The values of a query that returns one row. */
  public List<@Nullable Object> firstRow(String sql) throws SQLException, IOException {
    try (ArrowReader batches = session.query(sql, allocator)) {
      var values = new ArrayList<@Nullable Object>();
      batches.loadNextBatch();
      for (FieldVector column : batches.getVectorSchemaRoot().getFieldVectors()) {
        values.add(column.getObject(0));
      }
      return values;
    }
  }

  public void run(String sql) throws SQLException {
    requireGoingOn();
    session.run(sql);
  }

  private void requireGoingOn() throws SQLException {
    if (interrupted) {
      throw SiteFailure.cancelled();
    }
  }

  @Override
  public String objectName(String name, boolean shared) {
    return "temp.main." + name;
  }

  @Override
  public void export(String task, List<DuckType> types, Spool spool)
      throws SQLException, IOException {
    requireGoingOn();
    String fields = Site.eachColumn(types, DuckDialect::encoded);
    // A column without a name takes its SQL for one, and Arrow reads no name of over 32 kB.
    String lines =
        "SELECT concat_ws(chr(9), " + fields + ") || chr(10) AS line FROM (" + task + ")";
    try (ArrowReader batches = session.query(lines, allocator)) {
      while (batches.loadNextBatch()) {
        var rows = (VarCharVector) batches.getVectorSchemaRoot().getVector(0);
        for (int row = 0; row < rows.getValueCount(); row++) {
          byte[] line = rows.get(row);
          spool.add(line, 0, line.length);
        }
      }
    }
  }

  @Override
  public void load(String name, boolean shared, List<DuckType> types, Spool spool)
      throws SQLException, IOException {
    int lineLimit = Math.max(USUAL_LINE_LIMIT, spool.longestRow() + 2);
    String table = objectName(name, shared);
    parse(
        """
        CREATE TEMP TABLE %s AS SELECT %s
        FROM read_csv(%s, columns = {%s}, auto_detect = false, header = false, skip = 1,
          delim = '\t', quote = '', escape = '', comment = '', nullstr = '\\N', new_line = '\\n',
          hive_partitioning = false, max_line_size = %s, buffer_size = %s)
        """
            .formatted(
                table,
                Site.eachColumn(types, (type, c) -> DuckDialect.decoded(type, c) + " AS " + c),
                InlayDuckDb.literal(spool.file().toString()),
                Site.eachColumn(types, (type, c) -> c + ": '" + DuckDialect.parsedAs(type) + "'"),
                lineLimit,
                Math.max(4L * USUAL_LINE_LIMIT, 2L * lineLimit)));
    long loaded = (long) numbers("SELECT count(*) FROM " + table)[0];
    if (loaded != spool.traffic().rows()) {
      throw new SQLException("DuckDB read " + loaded + " of " + spool.traffic().rows() + " rows");
    }
  }

  /** DuckDB's advice on reading CSV would only hide which value it could not take. */
  private void parse(String loading) throws SQLException {
    try {
      run(loading);
    } catch (SQLException failure) {
      Matcher value = UNFIT.matcher(String.valueOf(failure.getMessage()));
      throw value.find()
          ? new SQLDataException("DuckDB cannot hold a value: " + value.group(), failure)
          : failure;
    }
  }

  @Override
  public void interrupt() {
    interrupted = true;
    try {
      session.interrupt();
    } catch (SQLException notDelivered) {
      // The running step ends by itself, and no other starts.
    }
  }

  /** Results that are still open stay usable. */
  @Override
  public void close() {
    try (engine;
        allocator) {
      session.close();
    }
  }
}
