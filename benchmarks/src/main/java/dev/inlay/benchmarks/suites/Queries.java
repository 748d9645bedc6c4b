package dev.inlay.benchmarks.suites;

/** TPC-H queries on lineitem, in SQL that both Spark and DuckDB take. */
final class Queries {
  private Queries() {}

  static String q1(String table) {
    return """
        SELECT l_returnflag, l_linestatus, sum(l_quantity), sum(l_extendedprice),
          sum(l_extendedprice * (1 - l_discount)),
          sum(l_extendedprice * (1 - l_discount) * (1 + l_tax)),
          avg(l_quantity), avg(l_extendedprice), avg(l_discount), count(*)
        FROM %s
        WHERE l_shipdate <= DATE '1998-09-02'
        GROUP BY l_returnflag, l_linestatus
        ORDER BY l_returnflag, l_linestatus
        """
        .formatted(table);
  }

  static String q6(String table) {
    return """
        SELECT sum(l_extendedprice * l_discount)
        FROM %s
        WHERE l_shipdate >= DATE '1994-01-01' AND l_shipdate < DATE '1995-01-01'
          AND l_discount BETWEEN 0.05 AND 0.07 AND l_quantity < 24
        """
        .formatted(table);
  }
}
