package dev.inlay.duckdb;

import static dev.inlay.duckdb.Database.inlay;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inlay.pages.sandbox.DecoderPolicy;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.ReadOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadInlayTest {
  private static final String ORDERS =
      "SELECT i AS id, 'customer ' || i % 2 AS customer, md5(i::VARCHAR) AS note FROM range(30000) t(i)";

  @TempDir Path folder;
  private Database database;

  @BeforeEach
  void connect() throws SQLException {
    database = new Database(ReadOptions.DEFAULT);
  }

  @AfterEach
  void disconnect() throws SQLException {
    database.close();
  }

  private Path compact(String name, String query) throws Exception {
    return database.write(folder.resolve(name), Layout.COMPACT, query);
  }

  @Test
  void theDocumentedExampleCountsOrders() throws Exception {
    compact("orders/a.parquet", ORDERS + " LIMIT 3");
    compact("orders/b.parquet", ORDERS + " LIMIT 2");
    Map<String, Long> orders = new HashMap<>();

    try (Connection connection = InlayDuckDb.connect()) {
      InlayDuckDb.register(connection);
      try (PreparedStatement query =
          connection.prepareStatement(
              "SELECT customer, count(*) FROM read_inlay(?) GROUP BY ALL")) {
        query.setString(1, folder + "/orders/*.parquet");
        ResultSet rows = query.executeQuery();
        while (rows.next()) {
          orders.put(rows.getString(1), rows.getLong(2));
        }
      }
    }

    assertThat(orders).isEqualTo(Map.of("customer 0", 3L, "customer 1", 2L));
  }

  @Test
  void theDocumentedEngineOpensOnePartition() throws Exception {
    compact("orders/year=2023/a.parquet", ORDERS + " LIMIT 3");
    compact("orders/year=2024/a.parquet", ORDERS + " LIMIT 2");
    long rows = 0;

    try (BufferAllocator allocator = new RootAllocator();
        SqlEngine engine = SqlEngine.open();
        SqlSession session = engine.connect();
        SqlQuery query = session.prepare("FROM read_inlay(?) WHERE year = ?");
        ArrowReader batches = query.execute(List.of(folder + "/orders", 2024), allocator)) {
      while (batches.loadNextBatch()) {
        rows += batches.getVectorSchemaRoot().getRowCount();
      }
    }

    assertThat(rows).isEqualTo(2);
  }

  @Test
  void aFileJoinsItselfAndKeepsItsOrderOnSeveralThreads() throws Exception {
    String orders = inlay(compact("orders", ORDERS));
    assertThat(
            database.rows(
                "SELECT count(*), sum(b.id) FROM %s a JOIN %s b ON a.id + 1 = b.id"
                    .formatted(orders, orders)))
        .containsExactly("29999|449985000");
    assertThat(database.spelled(orders)).isEqualTo(database.spelled("(" + ORDERS + ")"));
    assertThat(database.rows("SELECT id FROM " + orders + " LIMIT 2 OFFSET 20479"))
        .containsExactly("20479", "20480");
    assertThat(database.rows("SELECT count(*) FROM " + orders)).containsExactly("30000");
  }

  @Test
  void onlyTheColumnsInTheQueryAreRead() throws Exception {
    Path file = compact("orders", ORDERS);
    assertThat(database.rows("SELECT max(customer) FROM " + inlay(file)))
        .containsExactly("customer 1");
    assertThat(database.counters.bytesRead()).isPositive().isLessThan(Files.size(file) / 4);
  }

  @Test
  void aFolderMixesLayoutsAndColumnOrdersAndSkipsMarkers() throws Exception {
    Path table = folder.resolve("it's [odd]");
    database.write(table.resolve("1.parquet"), Layout.COMPACT, "SELECT 1 a, 'x' b");
    database.write(table.resolve("2.parquet"), Layout.DUAL, "SELECT 'y' b, 2 a");
    database.write(table.resolve("3.parquet"), Layout.COMPACT, "SELECT 0 a, '' b LIMIT 0");
    database.standard(table.resolve("more/4.parquet"), "SELECT 4 a, 'z' b");
    database.standard(table.resolve("_temporary/5.parquet"), "SELECT 5 a, 'unfinished' b");
    Files.createFile(table.resolve("_SUCCESS"));

    assertThat(database.spelled(inlay(table))).containsExactly("1|x", "2|y", "4|z");
    assertThat(database.spelled(inlay(folder + "/*/**/*.parquet")))
        .containsExactly("1|x", "2|y", "4|z");
    assertThat(database.spelled(inlay(table.resolve("3.parquet")))).isEmpty();
  }

  @Test
  void partitionFoldersBecomeColumns() throws Exception {
    compact("t/year=2024/day=2024-01-31/code=007/f.parquet", "FROM range(5000)");
    compact("t/year=2025/day=__HIVE_DEFAULT_PARTITION__/code=a%2Fb+c/f.parquet", "FROM range(2)");
    String table = inlay(folder.resolve("t"));

    assertThat(database.types(table))
        .containsExactly("range|BIGINT", "year|BIGINT", "day|DATE", "code|VARCHAR");
    assertThat(
            database.rows(
                "SELECT year, day, code, count(*) FROM " + table + " GROUP BY ALL ORDER BY 1"))
        .containsExactly("2024|2024-01-31|007|5000", "2025|null|a/b+c|2");
  }

  @Test
  void badInputIsNamedWithoutAStackTrace() throws Exception {
    compact("t/1.parquet", "SELECT 1 a");
    compact("t/2.parquet", "SELECT 'one' a");
    Files.writeString(folder.resolve("text.parquet"), "a,b\n1,2\n3,4\n5,6\n");
    compact("delta/1.parquet", "SELECT 1 a");
    Files.createDirectory(folder.resolve("delta/_delta_log"));

    assertFails(inlay(folder.resolve("t")), "1.parquet", "2.parquet");
    assertFails(inlay(folder.resolve("text.parquet")), "text.parquet");
    assertFails(inlay(folder + "/none*"), "no files match");
    assertFails(inlay(folder.resolve("delta")), "Delta");
    assertFails("read_inlay(NULL)", "NULL");
    assertThat(database.spelled(inlay(folder.resolve("t/1.parquet")))).containsExactly("1");
  }

  private void assertFails(String table, String... parts) {
    assertThatThrownBy(() -> database.spelled(table))
        .isInstanceOf(SQLException.class)
        .hasMessageContainingAll(parts)
        .hasMessageNotContaining("dev.inlay");
  }

  @Test
  void aRefusedDecoderFallsBackInADualFileAndFailsOtherwise() throws Exception {
    String dual = inlay(database.write(folder.resolve("dual"), Layout.DUAL, "FROM range(3)"));
    String compact = inlay(compact("compact", "FROM range(3)"));
    ReadOptions none = ReadOptions.DEFAULT.withPolicy(DecoderPolicy.none());
    try (var guarded = new Database(none);
        var strict = new Database(none.withStrict(true))) {
      assertThat(guarded.spelled(dual)).containsExactly("0", "1", "2");
      assertThat(guarded.counters.fallbacks()).isOne();
      assertThat(guarded.counters.sandboxPages()).isZero();
      assertThatThrownBy(() -> guarded.spelled(compact)).hasMessageContaining("decoder");
      assertThatThrownBy(() -> strict.spelled(dual)).hasMessageContaining("decoder");
    }
  }

  @Test
  void aQueryThatStopsEarlyClosesItsFile() throws Exception {
    Path descriptors = Path.of("/proc/self/fd");
    assumeTrue(Files.isDirectory(descriptors), "needs Linux");
    Path file = compact("orders", ORDERS).toRealPath();
    assertThat(database.rows("SELECT id FROM " + inlay(file) + " LIMIT 1")).containsExactly("0");
    assertFails("(SELECT error('no ' || length(note)) FROM " + inlay(file) + ")", "Invalid Input");
    assertThat(database.twin.rows("SELECT id FROM " + inlay(file) + " LIMIT 1"))
        .containsExactly("0");
    database.close();
    try (Stream<Path> open = Files.list(descriptors)) {
      for (Path descriptor : open.toList()) {
        assertThat(descriptor.toFile().getCanonicalFile()).isNotEqualTo(file.toFile());
      }
    }
  }

  @Test
  void connectionsNeitherFetchExtensionsNorSpillIntoTheWorkingDirectory() throws Exception {
    assertThat(
            database.rows(
                "SELECT value FROM duckdb_settings() WHERE name LIKE 'auto%_known_extensions'"))
        .containsExactly("false", "false");
    assertThat(Path.of(database.rows("SELECT current_setting('temp_directory')").get(0)))
        .isAbsolute();
  }
}
