package dev.inlay.benchmarks.federation;

import dev.inlay.benchmarks.data.Datasets;
import dev.inlay.duckdb.InlayDuckDb;
import dev.inlay.duckdb.SqlEngine;
import dev.inlay.duckdb.SqlSession;
import dev.inlay.parquet.WriteOptions;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.StringJoiner;

/** TPC-H's eight tables as text, as stock Parquet and as Inlay's files. */
public record TpchTables(Datasets data) {
  private static final Map<String, String> KEYS =
      Map.of("lineitem", "l_orderkey, l_linenumber", "partsupp", "ps_partkey, ps_suppkey");

  private String stem() {
    return "tpch-sf" + data.scale() + "/";
  }

  /** Its columns, in types that all three systems know. */
  static String columns(String table) {
    var columns = new StringJoiner(", ");
    for (TpchColumn<?> column : TpchTable.getTable(table).getColumns()) {
      String type =
          switch (column.getType().getBase()) {
            case IDENTIFIER -> "BIGINT";
            case INTEGER -> "INTEGER";
            case DATE -> "DATE";
            case DOUBLE -> "DECIMAL(15,2)";
            case VARCHAR -> "VARCHAR(" + column.getType().getPrecision().orElseThrow() + ")";
          };
      columns.add(column.getColumnName() + " " + type);
    }
    return columns.toString();
  }

  static String primaryKey(String table) {
    return KEYS.getOrDefault(table, TpchTable.getTable(table).getColumns().get(0).getColumnName());
  }

  /** Lines of fields between bars. */
  Path text(String table) throws Exception {
    return data.cached(
        stem() + table + ".tbl",
        output -> {
          try (Writer out = Files.newBufferedWriter(output)) {
            for (TpchEntity row : TpchTable.getTable(table).createGenerator(data.scale(), 1, 1)) {
              String line = row.toLine();
              out.append(line, 0, line.length() - 1).append('\n');
            }
          }
        });
  }

  /** As DuckDB writes it. */
  public Path parquet(String table) throws Exception {
    return data.cached(
        stem() + table + ".parquet",
        output -> {
          try (SqlEngine engine = SqlEngine.open();
              SqlSession session = engine.connect()) {
            session.run(
                """
                CREATE TABLE t (%s); COPY t FROM %s (DELIMITER '|', HEADER false, AUTO_DETECT false);
                COPY t TO %s (FORMAT parquet, COMPRESSION zstd, ROW_GROUP_SIZE 1000000)
                """
                    .formatted(
                        columns(table),
                        InlayDuckDb.literal(text(table).toString()),
                        InlayDuckDb.literal(output.toString())));
          }
        });
  }

  /** In the default layout, in the folder of all such tables. */
  Path inLake(String table) throws Exception {
    return data.cachedForBuild(
        stem() + table + ".parquet",
        output -> Datasets.convert(parquet(table), output, WriteOptions.DEFAULT));
  }
}
