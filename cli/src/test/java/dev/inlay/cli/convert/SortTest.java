package dev.inlay.cli.convert;

import static dev.inlay.cli.Run.inlay;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.cli.Run;
import dev.inlay.cli.StockFile;
import dev.inlay.pages.Bytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SortTest {
  private static final String COLUMNS =
      """
      i AS n,
      if(h % 11 = 0, NULL, (h % 19)::INT - 9) AS small,
      (h * (h % 3))::UBIGINT AS unsigned,
      ['nan', '-nan', 'inf', '-inf', '1.5', '-2', NULL][1 + (h // 7 % 7)::INT]::DOUBLE AS real,
      ((h // 5 % 2001)::INT - 1000)::DECIMAL(30, 2) * 123456789 AS money,
      ['', 'a', 'a' || chr(0), 'a' || chr(0) || 'b', 'ab', 'é', 'z', NULL][1 + (h // 3 % 8)::INT] AS text,
      h % 2 = 0 AS flag,
      {'day': DATE '1969-12-01' + (h // 13 % 60)::INT} AS "in,side",
      if(h % 5 = 0, NULL, [[h % 3, NULL], [], NULL][1:(h % 4)::INT]) AS lists
      """;

  @TempDir Path folder;

  private Path table(int rows) throws SQLException {
    Path path = folder.resolve("in.parquet");
    query(
        "COPY (SELECT %s FROM (SELECT i, hash(i) // 4 AS h FROM range(%d) t(i))) TO '%s' (FIELD_IDS 'auto')"
            .formatted(COLUMNS, rows, path));
    return path;
  }

  private static List<String> query(String sql) throws SQLException {
    var settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    List<String> rows = new ArrayList<>();
    try (var connection = DriverManager.getConnection("jdbc:duckdb:", settings);
        var statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        for (var result = statement.getResultSet(); result.next(); ) {
          rows.add(result.getString(1));
        }
      }
    }
    return rows;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "small,text desc | small, text DESC",
        "text,real | text, real",
        "real desc,unsigned | real DESC, unsigned",
        "flag ASC,money | flag, money",
        "money desc | money DESC",
        "\"in,side\".day,small desc | \"in,side\".day, small DESC"
      })
  void rowsComeAsDuckDbOrdersThemAndTiesKeepTheirOrder(String keys, String sql) throws Exception {
    Path input = table(6000);
    Path sorted = folder.resolve("sorted.parquet");
    inlay("convert", input, sorted, "--sort-by", keys, "--row-group-rows=2500").succeeded();

    assertThat(query("SELECT t::VARCHAR FROM '%s' t".formatted(sorted)))
        .isEqualTo(query("SELECT t::VARCHAR FROM '%s' t ORDER BY %s, n".formatted(input, sql)));
    inlay("verify", sorted).succeeded();
    FileMetaData footer = footer(sorted);
    assertThat(footer.schema).isEqualTo(footer(input).schema);
    assertThat(footer.row_groups)
        .hasSize(3)
        .allSatisfy(group -> assertThat(group.sorting_columns).hasSize(sql.split(", ").length));
  }

  private static FileMetaData footer(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    int length = Bytes.getInt(bytes, bytes.length - 8);
    return Util.readFileMetaData(
        new ByteArrayInputStream(bytes, bytes.length - 8 - length, length));
  }

  @Test
  void aFolderIsSortedWithinEachPartitionAndThenPrunes() throws Exception {
    Path lake = folder.resolve("lake");
    for (int file = 0; file < 4; file++) {
      var random = new Random(file);
      Path partition = Files.createDirectories(lake.resolve("k=" + file % 2));
      StockFile.write(
          partition.resolve(file + ".parquet"),
          "required int32 x;",
          40_000,
          (group, row) -> group.add("x", random.nextInt(1 << 20)));
    }
    Path out = folder.resolve("out");
    inlay("convert", lake, out, "--sort-by", "k,x", "--layout", "compact").succeeded();

    List<String> values = inlay("cat", out.resolve("k=1"), "--format", "csv").lines();
    assertThat(values.stream().skip(1).map(Integer::valueOf).toList()).hasSize(80_000).isSorted();
    assertThat(
            inlay("scan", out, "--where", "x between 5000 and 6000", "--json")
                .json()
                .get("sandbox_pages")
                .asInt())
        .isEqualTo(2);
  }

  @Test
  void rowsOfSeveralTimesTheHeapAreSorted() throws Exception {
    Path input = folder.resolve("wide.parquet");
    query(
        "COPY (SELECT hash(i) AS k, repeat('x', 2000) || i AS text FROM range(150000) t(i)) TO '%s' (ROW_GROUP_SIZE 2048)"
            .formatted(input));
    Path sorted = folder.resolve("sorted.parquet");
    Process process =
        Forked.start(
            "128m", "convert", input, sorted, "--sort-by=k", "--layout=standard", "--threads=1");
    String said = new String(process.getInputStream().readAllBytes(), UTF_8);

    assertThat(process.waitFor()).as(said).isZero();
    assertThat(query("SELECT k || right(text, 7) FROM '%s'".formatted(sorted)))
        .isEqualTo(query("SELECT k || right(text, 7) FROM '%s' ORDER BY k".formatted(input)));
  }

  @Test
  void textIsSortedAndAColumnThatCannotBeIsNamed() throws Exception {
    Path sorted = folder.resolve("sorted.parquet");
    Run.withInput("x\n10\n9\n".getBytes(UTF_8), "convert", "-", sorted, "--sort-by=x").succeeded();
    assertThat(inlay("cat", sorted, "--format=csv").lines()).containsExactly("x", "9", "10");

    Path input = table(10);
    Path refused = folder.resolve("refused.parquet");
    assertThat(inlay("convert", input, refused, "--sort-by=lists").failed(2))
        .contains("lists", "in a list");
    assertThat(inlay("convert", input, refused, "--sort-by=absent").failed(2)).contains("absent");
    assertThat(refused).doesNotExist();
  }
}
