package dev.inlay.duckdb;

import static dev.inlay.duckdb.Database.convert;
import static dev.inlay.duckdb.Database.inlay;
import static dev.inlay.duckdb.Database.parquet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inlay.arrow.InlayArrowReader;
import dev.inlay.arrow.InlayArrowWriter;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.BatchWriter;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.WriteOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** DuckDB's own Parquet reader is the judge of every type, through SQL and through Arrow. */
class TypesTest {
  private static final String FLAT =
      """
      i % 3 = 0 AS flag, (i % 256 - 128)::TINYINT i8, (i % 256)::UTINYINT u8, (i - 9000)::SMALLINT i16,
      (i * 5)::USMALLINT u16, -i::INTEGER i32, (4294967295 - i)::UINTEGER u32, -i i64, hash(i) u64,
      (i / 7)::FLOAT f32, i / -7 f64, (i % 999 / -10)::DECIMAL(4,1) d4, (i / -8)::DECIMAL(9,3) d9,
      (i * -1e9)::DECIMAL(18,2) d18, (hash(i)::HUGEINT * (i - 5000))::DECIMAL(38,4) d38,
      DATE '1960-01-01' + i::INTEGER AS date, make_timestamp(i * 999999937) micros,
      make_timestamp(i * 1000)::TIMESTAMP_MS millis, make_timestamp_ns(-i) nanos,
      to_timestamp(i) zoned, make_timestamp(i * 1001)::TIME clock, md5(i::VARCHAR)::UUID id,
      to_months(i::INTEGER) + to_milliseconds(i) gap, json_object('n', i) document,
      repeat('x', i % 15) || repeat('é', i % 4 // 3) word, unhex(md5(i::VARCHAR)[:i % 17 * 2]) bytes
      """;
  private static final String NESTED =
      """
      range(i % 4) numbers, [CASE WHEN i % 2 = 0 THEN repeat('long', i % 9) END, ''] words,
      [range(i % 3), NULL, [i, NULL]] matrix, range(CASE WHEN i % 1000 = 1 THEN 5000 ELSE 0 END) long,
      {'a b': i, 'q"uote': CASE WHEN i % 3 > 0 THEN {'z': [i::VARCHAR]} END} record,
      MAP {'k' || i: [{'x': i % 2 = 0}], 'none': NULL} lookup
      """;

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

  private static String withNulls(String columns, int rows) {
    return """
        SELECT CASE WHEN hash(i, alias(COLUMNS(* EXCLUDE i))) %% 7 > 0 THEN COLUMNS(* EXCLUDE i) END AS '\\0'
        FROM (SELECT i, %s FROM range(%d) numbers(i))
        """
        .formatted(columns, rows);
  }

  @ParameterizedTest
  @ValueSource(strings = {FLAT, NESTED})
  void readInlayEqualsReadParquet(String columns) throws Exception {
    Path standard = database.standard(folder.resolve("standard"), withNulls(columns, 12_000));
    Path compact = convert(standard, folder.resolve("compact"), Layout.COMPACT);

    assertThat(database.types(inlay(compact))).isEqualTo(database.types(parquet(standard)));
    assertThat(database.spelled(inlay(compact))).isEqualTo(database.spelled(parquet(standard)));
    assertThat(database.rows("FROM " + inlay(compact) + " EXCEPT ALL FROM " + parquet(standard)))
        .isEmpty();
    assertThat(database.counters.sandboxPages()).isPositive();
    assertThat(database.counters.standardPages() + database.counters.fallbacks()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {FLAT, NESTED})
  void theArrowReaderAndWriterEqualDuckDb(String columns) throws Exception {
    Path standard = database.standard(folder.resolve("standard"), withNulls(columns, 1500));
    Path copy = folder.resolve("copy");
    List<String> expected = database.spelled(parquet(standard));
    try (var allocator = new RootAllocator()) {
      try (Statement statement = database.connection.createStatement();
          ArrowReader batches =
              ArrowResults.stream(statement.executeQuery("FROM " + parquet(standard)), allocator);
          var writer =
              InlayArrowWriter.create(
                  new LocalOutputFile(copy),
                  batches.getVectorSchemaRoot().getSchema(),
                  WriteOptions.DEFAULT.withEmbedAll())) {
        assertThat(writer.writeAll(batches)).isEqualTo(1500);
        writer.finish();
      }
      assertThat(database.spelled(parquet(copy))).isEqualTo(expected);
      try (var stream = ArrowArrayStream.allocateNew(allocator)) {
        InlayArrowReader.builder(standard).build(allocator).exportTo(stream);
        database.connection.registerArrowStream("batches", stream);
        assertThat(database.rows("SELECT COLUMNS(*)::VARCHAR FROM batches")).isEqualTo(expected);
        database.close();
      }
    }
  }

  @Test
  void sparksInt96KeepsTheYearsThatOverflowNanoseconds() throws Exception {
    assertThat(database.spelled(inlay(published("int96_from_spark"))))
        .contains("9999-12-31 03:00:00", "290000-12-30 23:00:00");
  }

  private static Path published(String name) {
    Path data = Path.of(System.getProperty("inlay.root"), "../shared/data/parquet-testing");
    assumeTrue(Files.isDirectory(data), "the public test files are absent");
    return data.resolve(name + ".parquet");
  }

  @Test
  void theFieldsOfANullStructAreNullEvenIfRequired() throws Exception {
    Path file = column("optional group s { required int32 n; }", values -> values.addNull(0, 0));
    assertThat(database.rows("SELECT s.n IS NULL FROM " + inlay(file))).containsExactly("true");
  }

  @Test
  void timesInUtcAndDecimalsPast38DigitsAreExact() throws Exception {
    Path time = column("required int32 t (TIME(MILLIS,true));", values -> values.addInt(0, 61_001));
    assertThat(database.spelled(inlay(time))).containsExactly("00:01:01.001+00");
    String digits = "-" + "123456789".repeat(5) + ".01";
    var unscaled = ByteBuffer.wrap(new BigDecimal(digits).unscaledValue().toByteArray());
    Path wide =
        column("required binary d (DECIMAL(50,2));", values -> values.addBytes(0, unscaled));
    assertThat(database.spelled(inlay(wide))).containsExactly(digits);
  }

  @ParameterizedTest
  @ValueSource(strings = {"61,ff", "c3,a9", "61c3", "616161616161616161616161c3,,a961"})
  void textThatIsNotUtf8IsAnErrorAndNeverANull(String hexValues) throws Exception {
    Path file =
        column(
            "required binary s (STRING);",
            values -> {
              for (String hex : hexValues.split(",", -1)) {
                values.addBytes(0, ByteBuffer.wrap(HexFormat.of().parseHex(hex)));
              }
            });
    assertThatThrownBy(() -> database.spelled(inlay(file)))
        .hasMessageContainingAll(file.toString(), "column s: a string is not valid UTF-8");
  }

  @Test
  void namesThatDifferOnlyInCaseBothStayReadable() throws Exception {
    Path file = column("required int32 a; required int32 A;", values -> values.addInt(0, 1));
    assertThat(database.types(inlay(file))).containsExactly("a|INTEGER", "A_1|INTEGER");
    assertThat(database.spelled(inlay(file))).containsExactly("1|1");
  }

  @Test
  void resultsThatArrowWouldChangeAreRefused() throws Exception {
    try (var allocator = new RootAllocator();
        Statement statement = database.connection.createStatement();
        ResultSet result = statement.executeQuery("SELECT ['12:00:00+02'::TIMETZ] AS noon")) {
      assertThatThrownBy(() -> ArrowResults.stream(result, allocator))
          .hasMessageContainingAll("column noon", "cast it to VARCHAR");
    }
  }

  private Path column(String fields, Consumer<VectorBuilder> values) throws IOException {
    Path file = folder.resolve(Integer.toHexString(fields.hashCode()));
    var schema = MessageTypeParser.parseMessageType("message m { " + fields + " }");
    try (var writer =
        BatchWriter.create(
            new LocalOutputFile(file), schema, WriteOptions.DEFAULT.withEmbedAll())) {
      var builder = new VectorBuilder(writer.schema().columns().get(0).type());
      values.accept(builder);
      writer.write(Collections.nCopies(writer.schema().columns().size(), builder.view()));
      writer.finish();
    }
    return file;
  }
}
