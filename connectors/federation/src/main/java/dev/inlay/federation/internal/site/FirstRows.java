package dev.inlay.federation.internal.site;

import dev.inlay.federation.internal.algebra.Algebra;
import dev.inlay.federation.internal.algebra.SourceScan;
import dev.inlay.federation.internal.site.ScanStatistics.Values;
import dev.inlay.federation.internal.sql.Dialect;
import dev.inlay.federation.internal.sql.Fragment;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexNode;

/**
 * Judges a table by its first rows, for what its source's statistics do not tell.
 *
 * @param rows a subquery or table with those rows
 * @param limit how many it has, unless that is all of the table
 * @param length gives SQL for the length of a value as text
 * @param variety gives SQL for the number of different values
 */
record FirstRows(
    Dialect dialect,
    SourceScan scan,
    String rows,
    int limit,
    UnaryOperator<String> length,
    UnaryOperator<String> variety,
    Asker asker) {
  /** Runs a query whose result is one row of numbers. NULL comes as 0. */
  @FunctionalInterface
  interface Asker {
    double[] numbers(String sql) throws SQLException, IOException;
  }

  private static final int VARIED = 20;
  private static final double UNSEEN_SHARE = 0.2;

  static String subquery(Dialect dialect, SourceScan scan, int count) {
    var columns = new StringJoiner(", ");
    List<Fragment> read = dialect.columns(scan, "t");
    for (int i = 0; i < read.size(); i++) {
      columns.add(read.get(i).sql() + " AS c" + i);
    }
    return "(SELECT %s FROM %s t LIMIT %s)".formatted(columns, scan.table().relation(), count);
  }

  /** The figures of a table that has about so many rows, unless fewer than the limit are found. */
  ScanStatistics statistics(double declaredRows) throws SQLException, IOException {
    var figures = new StringJoiner(", ", "SELECT count(*), ", "");
    for (int i = 0; i < scan.fields().size(); i++) {
      figures.add("count(c" + i + ")").add(variety.apply("c" + i));
      figures.add(variety.apply("CASE WHEN n <= %s THEN c%s END".formatted(limit / 2, i)));
      figures.add("avg(" + length.apply("c" + i) + ")");
    }
    double[] found =
        asker.numbers(
            figures + " FROM (SELECT s.*, row_number() OVER () AS n FROM " + rows + " s) n");
    double total = found[0] < limit ? found[0] : Math.max(limit, declaredRows);
    var columns = new ArrayList<Values>();
    for (int i = 0; i < scan.fields().size(); i++) {
      double seen = found[2 + 4 * i];
      double distinct =
          found[0] < limit
              ? seen
              : distinct(found[1 + 4 * i], seen, found[3 + 4 * i], total / limit);
      // The first keys of a table are its shortest.
      double least = scan.fields().get(i).type().isInteger() ? Math.log10(distinct + 1) : 0;
      columns.add(new Values(distinct, Math.max(found[4 + 4 * i], least)));
    }
    return new ScanStatistics(total, columns);
  }

  /**
   * How many different values a table has.
   *
   * @param seen how many are among the sample's values
   * @param early how many are in its first half
   * @param factor how many times as long the table is
   */
  private static double distinct(double values, double seen, double early, double factor) {
    boolean inRuns = seen < 0.8 * values && seen > 1.9 * early;
    if (inRuns || seen == values) {
      return seen * factor;
    }
    // Finds the number from which random draws would repeat as often.
    double estimate = Math.max(1, seen);
    while (estimate < seen * factor && -estimate * Math.expm1(-values / estimate) < seen - 0.5) {
      estimate *= 1.05;
    }
    return estimate;
  }

  /**
   * The share of rows that pass.
   *
   * @param guard wraps the condition, so that a row on which it fails is not an error
   */
  double selectivity(RexNode condition, UnaryOperator<String> guard)
      throws SQLException, IOException {
    String test = String.valueOf(dialect.expression(condition, i -> Fragment.column("c" + i)));
    var figures = new StringJoiner(", ", "SELECT ", " FROM " + rows + " s");
    figures.add("count(*), count(CASE WHEN " + guard.apply(test) + " THEN 1 END)");
    for (RexNode conjunct : Algebra.conjuncts(condition)) {
      if (Algebra.name(conjunct).matches("=|IN")) {
        Algebra.inputs(conjunct).forEach(column -> figures.add(variety.apply("c" + column)));
      }
    }
    double[] found = asker.numbers(figures.toString());
    boolean seeksRareValue = Arrays.stream(found).skip(2).anyMatch(values -> values > VARIED);
    // Otherwise the rows may well lie further on, as those of a later date or partition do.
    return found[1] > 0 || found[0] < limit || seeksRareValue
        ? Math.max(0.5, found[1]) / Math.max(1, found[0])
        : UNSEEN_SHARE;
  }
}
