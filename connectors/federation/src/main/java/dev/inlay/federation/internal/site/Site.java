package dev.inlay.federation.internal.site;

import dev.inlay.federation.internal.algebra.DuckType;
import dev.inlay.federation.internal.algebra.SourceScan;
import dev.inlay.federation.internal.sql.Dialect;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import org.apache.calcite.rex.RexNode;

/**
 * One run's session with a place where tasks run. Its user holds its lock for each step; only
 * {@link #interrupt} comes from other threads. The columns of a task are named c0, c1 and so on.
 */
public interface Site {
  String name();

  Dialect dialect();

  /** Whether rows may be put here. */
  boolean receives();

  ScanStatistics statistics(SourceScan scan) throws SQLException, IOException;

  /** The share of a table's rows that pass conditions which this site computes. */
  double selectivity(SourceScan scan, List<RexNode> conjuncts) throws SQLException, IOException;

  /**
   * The full name of one of this run's tables or views.
   *
   * @param shared whether other sessions must see it, so that it cannot be temporary
   */
  String objectName(String name, boolean shared);

  /** Runs a task, and writes its rows. */
  void export(String task, List<DuckType> types, Spool spool) throws SQLException, IOException;

  /** Makes a table of some rows. */
  void load(String name, boolean shared, List<DuckType> types, Spool spool)
      throws SQLException, IOException;

  /** Makes the running step, and all later ones, fail soon. */
  void interrupt();

  /** Some text for each column, from its type and name, with commas between. */
  static String eachColumn(List<DuckType> types, BiFunction<DuckType, String, String> text) {
    var all = new StringJoiner(", ");
    for (int i = 0; i < types.size(); i++) {
      all.add(text.apply(types.get(i), "c" + i));
    }
    return all.toString();
  }
}
