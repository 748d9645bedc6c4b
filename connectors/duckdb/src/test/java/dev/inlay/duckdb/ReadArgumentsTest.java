package dev.inlay.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.parquet.Layout;
import dev.inlay.parquet.ReadOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** File lists and named parameters, over JDBC and in the engine, against read_parquet. */
class ReadArgumentsTest {
  @TempDir Path folder;
  private Database database;

  @BeforeEach
  void writeFiles() throws Exception {
    database = new Database(ReadOptions.DEFAULT);
    write("t/k=1/a.parquet", "SELECT 1::BIGINT a, 'x' b");
    write("t/k=2/it's, \"odd\" .parquet", "SELECT 'y' b, 2 a, 'more' c");
  }

  @AfterEach
  void disconnect() throws SQLException {
    database.close();
  }

  private void write(String name, String query) throws Exception {
    database.write(folder.resolve(name), Layout.DUAL, query);
  }

  private String table(String function, String arguments) {
    return function + "(" + arguments.replace("$", folder.toString()) + ")";
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "['$/t/k=2/it''s, \"odd\" .parquet', '$/t/k=1/*'], union_by_name = true",
        "'$/t/*/*', union_by_name = true, filename = true",
        "'$/t/*/*', union_by_name = false, filename = 1",
        "'$/t/*/*', union_by_name = false, filename = 'source', hive_partitioning = false",
        "'$/t/k=1/a.parquet', hive_partitioning = true, filename = false",
        "['$/t/k=1/a.parquet'], hive_partitioning = 1, FILENAME := 'it''s'"
      })
  void theTableIsReadParquets(String arguments) throws Exception {
    String ours = table("read_inlay", arguments);
    String theirs = table("read_parquet", arguments);
    assertThat(database.types(ours)).isEqualTo(database.types(theirs));
    assertThat(database.spelled(ours)).isNotEmpty().isEqualTo(database.spelled(theirs));
    assertThat(database.twin.engine.counters().sandboxPages()).isPositive();
  }

  @Test
  void withoutAUnionNoFooterIsReadInPartitionsThatAreRuledOut() throws Exception {
    Files.writeString(Files.createDirectory(folder.resolve("t/k=3")).resolve("bad.parquet"), "?");
    String from = "SELECT a FROM " + table("read_inlay", "'$/t', union_by_name = false");

    assertThat(database.twin.rows(from + " WHERE k = 2")).containsExactly("2");
    assertThat(database.twin.rows(from + " WHERE k < 3 AND b <> 'y'")).containsExactly("1");
    assertThat(database.twin.rows(from + " WHERE k = 4")).isEmpty();
    assertThatThrownBy(() -> database.twin.rows(from + " WHERE k = 2 OR a = 1"))
        .hasMessageContaining("bad.parquet");
  }

  @Test
  void withoutAUnionALaterFileMustFitTheFirst() throws Exception {
    write("lacking.parquet", "SELECT 3 a");
    write("wider.parquet", "SELECT 3.5 a, 'z' b");
    assertFails(
        "['$/t/k=1', '$/lacking.parquet'], union_by_name = false",
        "lacking.parquet",
        "lacks the column b");
    assertFails(
        "['$/t/k=1', '$/wider.parquet'], union_by_name = false", "column a is BIGINT", "DECIMAL");
  }

  @Test
  void wrongArgumentsAreNamed() {
    assertFails("[]", "list of files is empty");
    assertFails("['$/t', NULL]", "a path is NULL");
    assertFails("['$/t', '$/none']", "no files match", "none");
    assertFails("'$/t', filename = 'B'", "b is a stored column");
    assertFails("'$/t', filename = 'k'", "k is a partition key");
    assertFails("'$/t', union_by_name = 'maybe'", "union_by_name is true or false");
    assertFails("'$/t', filename = ''", "a column's name");
  }

  private void assertFails(String arguments, String... parts) {
    assertThatThrownBy(() -> database.spelled(table("read_inlay", arguments)))
        .isInstanceOf(SQLException.class)
        .hasMessageContainingAll(parts);
  }
}
