package dev.inlay.cli.query;

import static dev.inlay.cli.Run.inlay;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.cli.Run;
import dev.inlay.parquet.Converter;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.WriteOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QueryCommandTest {
  @TempDir static Path folder;
  private static Path standard;
  private static Path compact;

  @BeforeAll
  static void writeOrders() throws IOException {
    standard = folder.resolve("standard.parquet");
    compact = folder.resolve("compact.parquet");
    String orders =
        """
        SELECT i AS id, 'c' || i % 2 AS customer, (i / 4)::DECIMAL(9,2) AS price,
          DATE '2024-02-28' + i::INTEGER AS day, [{'n': i}, NULL] AS items FROM range(3) t(i)
        """;
    Run copy = inlay("query", "COPY (" + orders + ") TO '" + standard + "'").succeeded();
    assertThat(copy.out()).isEmpty();
    Converter.convert(
        new LocalInputFile(standard),
        new LocalOutputFile(compact),
        WriteOptions.DEFAULT.withLayout(Layout.COMPACT));
  }

  private static Run query(String format, String sql) {
    return inlay(
        "query", sql.replace("$orders", "read_inlay('" + compact + "')"), "--format", format);
  }

  @Test
  void oneQueryJoinsInlayParquetAndCsv() throws IOException {
    Path names =
        Files.writeString(folder.resolve("names.csv"), "customer,name\nc0,Ada\nc1,Grace\n");
    String sql =
        "SELECT name, sum(p.price) AS total FROM $orders JOIN '%s' USING (customer) JOIN '%s' p USING (id)"
            + " GROUP BY ALL ORDER BY name DESC;";
    assertThat(query("csv", sql.formatted(names, standard)).succeeded().lines())
        .containsExactly("name,total", "Grace,0.25", "Ada,0.50");
  }

  @Test
  void rowsArePrintedAsCatPrintsThem() {
    for (String format : new String[] {"table", "csv", "jsonl"}) {
      assertThat(query(format, "FROM $orders").succeeded().out())
          .contains("2024-02-29")
          .isEqualTo(inlay("cat", compact, "--format", format).succeeded().out());
    }
  }

  @Test
  void typesThatOnlySqlHasArePrintedExactly() {
    String sql =
        """
        SELECT -INTERVAL 3 MICROSECOND AS a, '12:00:00+02'::TIMETZ AS a, (2::UHUGEINT << 126) AS b,
          '101'::BIT AS c, 'y'::ENUM('x', 'y') AS d, NULL AS e, (1::HUGEINT << 126) * -1 AS f; -- done
        """;
    assertThat(query("csv", sql).succeeded().lines())
        .containsExactly(
            "a,a,b,c,d,e,f",
            "\"-00:00:00.000003\",\"12:00:00+02\",170141183460469231731687303715884105728,\"101\",y,,"
                + "-85070591730234615865843651857942052864");
    assertThat(query("csv", "SELECT (-7)::BIGNUM a, NULL::BIGNUM b, '7' c").succeeded().lines())
        .containsExactly("a,b,c", "-7,,\"7\"");
    assertThat(query("csv", "SELECT 1; SELECT INTERVAL 1 DAY AS gap").succeeded().out())
        .contains("1 day");
    assertThat(
            query(
                    "csv",
                    "CREATE TABLE t (gap INTERVAL); INSERT INTO t VALUES ('1 day') RETURNING gap")
                .failed(2))
        .contains("cast column gap");
  }

  @Test
  void otherWritersWideDecimalsAndTimesArePrinted() {
    Path cases =
        Path.of(System.getProperty("inlay.root"), "connectors/duckdb/src/test/resources/cases");
    String from = "FROM read_%s('" + cases + "/%s.parquet')";
    assertThat(query("csv", from.formatted("inlay", "decimal-77")).succeeded().out())
        .contains("1.50");
    for (String name : new String[] {"time-utc-nanos", "timestamp-converted-type-only"}) {
      assertThat(query("csv", from.formatted("inlay", name)).succeeded().out())
          .isEqualTo(query("csv", from.formatted("parquet", name)).succeeded().out());
    }
  }

  @Test
  void aFailedQueryRunsOnce() {
    String sql = "CREATE SEQUENCE runs; SELECT error('run ' || nextval('runs'))";
    assertThat(query("csv", sql).failed(1)).contains("run 1");
  }

  @Test
  void wrongSqlIsAUsageErrorAndBadDataIsNot() {
    assertThat(query("csv", "SELECT custmer FROM $orders").failed(2))
        .contains("custmer", "customer");
    assertThat(query("csv", "SELEC 1").failed(2)).contains("syntax error");
    assertThat(query("csv", " ").failed(2)).contains("empty");
    assertThat(query("csv", "FROM read_inlay('" + folder + "/none')").failed(1))
        .contains("no files match");
    assertThat(query("csv", "SELECT customer::INTEGER FROM $orders").failed(1)).contains("c0");
    assertThat(query("csv", "FROM '" + compact + "'").failed(1)).contains("read_inlay");
    assertThat(inlay("query", "FROM read_inlay('" + compact + "')", "--decoders", "none").failed(1))
        .contains("compact.parquet", "decoder");
  }

  @Test
  void catWritesAnArrowStreamOfTheChosenRows() throws IOException {
    Run run =
        inlay(
            "cat",
            compact,
            "--format",
            "arrow",
            "--columns",
            "items,id",
            "--where",
            "id > 0",
            "--limit",
            1);
    assertThat(readArrow(run.succeeded())).isEqualTo("items\tid\n[{\"n\":1},null]\t1\n");
  }

  @Test
  void aQueryWritesAnArrowStream() throws IOException {
    Run run =
        query("arrow", "SELECT items, id, 'y'::ENUM('x', 'y') AS e FROM $orders WHERE id = 1");
    assertThat(readArrow(run.succeeded())).isEqualTo("items\tid\te\n[{\"n\":1},null]\t1\t1\n");
    assertThat(query("arrow", "SELECT '12:00:00+02'::TIMETZ t").failed(1)).contains("cast it");

    Run late = query("arrow", "SELECT if(i < 3000000, i, error('late')) FROM range(4000000) t(i)");
    assertThat(late.failed(1)).contains("late");
  }

  @Test
  void theOutputHoldsTheRowsInEachLayout() throws IOException {
    String sql =
        "SELECT *, 'y'::ENUM('x', 'y') AS e, sum(id) OVER () AS total FROM '" + standard + "'";
    for (Layout layout : Layout.values()) {
      Path file = folder.resolve("out/" + layout + ".parquet");
      Run run = inlay("query", sql, "--output", file, "--layout", layout, "--threads", 2);
      assertThat(run.succeeded().out()).isEmpty();
      assertThat(inlay("cat", file, "--format", "csv").succeeded().out())
          .isEqualTo(query("csv", sql).out());
    }
    assertThat(
            inlay("cat", folder.resolve("out/" + Layout.COMPACT + ".parquet"), "--decoders", "none")
                .failed(1))
        .contains("decoder");
  }

  @Test
  void anOutputIsReplacedOnlyByForceAndOnlyByAWholeResult(@TempDir Path own) throws IOException {
    Path file = own.resolve("a.parquet");
    inlay("query", "SELECT 1 a", "--output", file).succeeded();
    assertThat(inlay("query", "SELECT 2 a", "--output", file).failed(1)).contains("--force");
    String failing = "SELECT if(i < 1000000, i, error('late')) a FROM range(2000000) t(i)";
    assertThat(
            inlay("query", failing, "--output", file, "--force", "--layout", "standard").failed(1))
        .contains("late");
    inlay("query", "SELECT a + 2 a FROM read_inlay('" + file + "')", "--output", file, "--force")
        .succeeded();

    assertThat(inlay("cat", file, "--format", "csv").succeeded().lines()).containsExactly("a", "3");
    assertThat(own.toFile().list()).containsExactly("a.parquet");
  }

  @Test
  void whatCannotBeWrittenIsRefused(@TempDir Path own) {
    Path file = own.resolve("a.parquet");
    assertThat(inlay("query", "SELECT 1", "--layout", "compact").failed(2))
        .contains("--layout needs --output");
    assertThat(inlay("query", "SELECT 1", "--output", file, "--format", "csv").failed(2))
        .contains("--format");
    assertThat(inlay("query", "SELECT 1", "--output", own).failed(2)).contains("must name a file");
    assertThat(inlay("query", "SELECT INTERVAL 1 DAY gap", "--output", file).failed(2))
        .contains("cast column gap");
    assertThat(inlay("query", "SELECT 1 a, 2 a", "--output", file).failed(1))
        .contains("two fields");
    assertThat(inlay("query", "SET threads = 1", "--output", file).failed(2))
        .contains("no columns");
    assertThat(inlay("query", "SELECT 1 a", "--output", file, "--bloom-filter", "b").failed(2))
        .contains("b");
    assertThat(
            inlay("query", "SELECT (1::HUGEINT << 126) + (1::HUGEINT << 125) a", "--output", file)
                .failed(1))
        .contains("column a");
    assertThat(own).isEmptyDirectory();
  }

  @Test
  void anArrowStreamThatFailedCannotBeReadAsAShortOne() {
    Run run = inlay("cat", compact, "--format", "arrow", "--decoders", "none");
    assertThat(run.failed(1)).contains("decoder");
    assertThatThrownBy(() -> readArrow(run)).isInstanceOf(IOException.class);
  }

  private static String readArrow(Run run) throws IOException {
    try (var allocator = new RootAllocator();
        var reader = new ArrowStreamReader(new ByteArrayInputStream(run.bytes()), allocator)) {
      var text = new StringBuilder();
      while (reader.loadNextBatch()) {
        text.append(reader.getVectorSchemaRoot().contentToTSVString());
      }
      return text.toString();
    }
  }
}
