package dev.inlay.federation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.duckdb.InlayDuckDb;
import dev.inlay.duckdb.SqlSession;
import dev.inlay.parquet.Converter;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.parquet.io.LocalOutputFile;

/**
 * Tables of awkward values. Every source has the same {@code a}, {@code b}, {@code c} and {@code
 * d}. Its {@code odd} has the same column names, with types and values that only its kind can hold.
 */
final class AwkwardTables {
  static final Map<String, Integer> ROWS = Map.of("a", 9, "b", 40, "c", 130, "d", 350, "odd", 60);

  static final List<String> WORDS =
      List.of(
          "",
          " ",
          "a",
          "A",
          "a ",
          "a  ",
          " a",
          "á",
          "Á",
          "b",
          "B",
          "ab",
          "aB",
          "a b",
          "ss",
          "ß",
          "Z",
          "é",
          "e\u0301",
          "😀",
          "😁",
          "\uffee",
          "\ufeffa",
          "it's",
          "\"q\"",
          "\\",
          "\\N",
          "\\n",
          "\\.",
          "%",
          "_",
          "a%",
          "a_",
          "!",
          "a\t",
          "a\nb",
          "\r",
          "\b\f\013",
          "NULL",
          "{x}",
          "?",
          "1",
          "01");

  private static final String LONG = "long ".repeat(230);

  /** A column: its type in DuckDB, PostgreSQL and MariaDB, and its values as DuckDB spells them. */
  private record Spec(
      String name, String duck, String postgres, String maria, List<String> values) {
    Spec more(String... others) {
      var all = new ArrayList<>(values);
      for (int i = 0; i <= values.size() / 8; i++) {
        all.addAll(List.of(others));
      }
      return new Spec(name, duck, postgres, maria, all);
    }

    Spec as(String duckType, String serverType, String spaced) {
      return new Spec(name, duckType, serverType, serverType, split(spaced));
    }
  }

  private static List<String> split(String values) {
    return List.of(values.split(","));
  }

  private static final List<Spec> COMMON =
      List.of(
          new Spec("k", "INTEGER", "integer", "INT", split("0,1,2,3,4,5,6,7,8,9,10,11,-1,-7")),
          new Spec("h", "SMALLINT", "smallint", "SMALLINT", split("0,1,-1,7,-7,100,181,-180")),
          new Spec(
              "n",
              "BIGINT",
              "bigint",
              "BIGINT",
              split(
                  "0,1,-1,3,-5,2147483648,9007199254740993,9007199254740992,-4000000000000000000")),
          new Spec(
              "m",
              "DECIMAL(12,3)",
              "numeric(12,3)",
              "DECIMAL(12,3)",
              split("0,1,-1,0.001,-0.001,2.5,3,0.333,-7.125,99999.999")),
          new Spec(
              "w",
              "DECIMAL(30,10)",
              "numeric(30,10)",
              "DECIMAL(30,10)",
              split("0,1,2.5,0.0000000001,-0.3333333333,12345678901234.0123456789")),
          new Spec(
              "f",
              "DOUBLE",
              "float8",
              "DOUBLE",
              split("0,1,0.1,0.30000000000000004,-2.5,1e300,-1.2345678901234567e-300,5e-324")),
          new Spec("r", "FLOAT", "real", "FLOAT", split("0,1,0.1,-2.5,16777216,1.2345678e-30")),
          new Spec("s", "VARCHAR", "varchar(20)", "VARCHAR(20)", WORDS),
          new Spec(
              "t",
              "VARCHAR",
              "text COLLATE \"und-x-icu\"",
              "TEXT COLLATE utf8mb4_unicode_ci",
              List.of("a", "A", "a ", "", "é", LONG + "a", LONG + "A", LONG + "b", LONG)),
          new Spec("y", "BLOB", "bytea", "VARBINARY(9)", split(",00,0000,61,6120,5c,ff,0a09")),
          new Spec(
              "d",
              "DATE",
              "date",
              "DATE",
              split(
                  "1970-01-01,1969-12-31,2024-02-29,2024-03-10,1582-10-10,0001-01-01,9999-12-31")),
          new Spec(
              "ts",
              "TIMESTAMP",
              "timestamp",
              "DATETIME(6)",
              split(
                  "1970-01-01 00:00:00,1969-12-31 23:59:59.999999,2024-03-10 02:30:00,"
                      + "2024-02-29 00:00:00,2024-02-29 00:00:00.000001,9999-12-31 23:59:59.5")),
          new Spec(
              "tz",
              "TIMESTAMPTZ",
              "timestamptz",
              "TIMESTAMP(6) NULL",
              split(
                  "1970-01-01 00:00:01,2024-03-10 05:30:00,2024-11-03 04:00:00.25,"
                      + "2024-02-29 00:00:00,2038-01-19 03:14:07.999999")));

  private AwkwardTables() {}

  private static Spec odd(String source, Spec spec) {
    boolean maria = source.equals("maria");
    return switch (maria
        ? "maria " + spec.name
        : source.equals("lake") ? "lake " + spec.name : spec.name) {
      case "maria k", "lake k" -> spec.as("UTINYINT", "TINYINT UNSIGNED", "0,1,2,3,5,255");
      case "maria h", "lake h" -> spec.as("UINTEGER", "INT UNSIGNED", "0,1,7,4294967295");
      case "maria n", "lake n" ->
          spec.as("UBIGINT", "BIGINT UNSIGNED", "0,1,3,9223372036854775808,18446744073709551615");
      case "maria s", "lake s" -> spec.more("a\0", "\00012");
      case "maria t" -> spec.as("VARCHAR", "CHAR(5) CHARACTER SET latin1", "a,A,á,,ß,ss, a");
      case "t" -> spec.as("VARCHAR", "text COLLATE caseless", "a,A,a ,á,,b,B");
      case "f", "r", "lake f", "lake r" -> spec.more("NaN", "Infinity", "-Infinity", "-0.0");
      case "d", "lake d" -> spec.more("infinity", "-infinity", "0044-03-15 (BC)", "12345-01-01");
      case "ts", "tz", "lake ts", "lake tz" ->
          spec.more("infinity", "-infinity", "0001-12-31 (BC) 10:00:00.5");
      default -> spec;
    };
  }

  /** Puts the tables in a folder, on the servers, and all of them in one DuckDB. */
  static void load(Path lake, Servers servers, SqlSession whole) throws IOException, SQLException {
    for (String source : List.of("lake", "pg1", "pg2", "maria")) {
      whole.run("CREATE SCHEMA " + source);
      if (source.startsWith("pg")) {
        servers.run(
            source,
            "CREATE COLLATION caseless (provider = icu, locale = 'und-u-ks-level1',"
                + " deterministic = false)");
      }
      for (Map.Entry<String, Integer> table : ROWS.entrySet()) {
        String name = table.getKey();
        List<Spec> specs =
            COMMON.stream().map(c -> name.equals("odd") ? odd(source, c) : c).toList();
        whole.run(create(source + "." + name, specs, Spec::duck));
        whole.run(insert(source + "." + name, table, specs, AwkwardTables::forDuck));
        if (source.equals("lake")) {
          write(whole, "lake." + name, lake.resolve(name + ".parquet"));
        } else if (source.equals("maria")) {
          servers.run(
              source,
              "SET time_zone = '+00:00'",
              create(name, specs, Spec::maria),
              insert(name, table, specs, AwkwardTables::forMaria),
              name.equals("b")
                  ? "DO 1"
                  : "ALTER TABLE " + name + " ADD KEY (k), ADD KEY (s), ADD KEY (tz)");
        } else {
          servers.run(
              source,
              "SET timezone = 'UTC'",
              create(name, specs, Spec::postgres),
              insert(name, table, specs, AwkwardTables::forPostgres),
              name.equals("b") ? "SELECT 1" : "ANALYZE " + name);
        }
      }
    }
  }

  /** Writes a table as a compact file, which only the sandbox can read. */
  static void write(SqlSession session, String table, Path file) throws IOException, SQLException {
    Path plain = file.resolveSibling("_plain");
    session.run(
        "COPY %s TO %s (FORMAT parquet)".formatted(table, InlayDuckDb.literal(plain.toString())));
    try (InlayFile input = InlayFile.open(plain)) {
      Converter.convert(
          input, new LocalOutputFile(file), WriteOptions.DEFAULT.withLayout(Layout.COMPACT));
    }
    Files.delete(plain);
  }

  private static String create(String name, List<Spec> specs, Function<Spec, String> type) {
    return specs.stream()
        .map(spec -> spec.name + " " + type.apply(spec))
        .collect(Collectors.joining(", ", "CREATE TABLE " + name + " (id INTEGER, ", ")"));
  }

  private static String insert(
      String name,
      Map.Entry<String, Integer> table,
      List<Spec> specs,
      BiFunction<Spec, String, String> literal) {
    var random = new Random(table.getValue());
    var rows = new StringJoiner(", ", "INSERT INTO " + name + " VALUES ", "");
    for (int id = 0; id < table.getValue(); id++) {
      var row = new StringJoiner(", ", "(", ")").add(Integer.toString(id));
      for (Spec spec : specs) {
        String value = spec.values.get(random.nextInt(spec.values.size()));
        row.add(random.nextInt(8) == 0 ? "NULL" : literal.apply(spec, value));
      }
      rows.add(row.toString());
    }
    return rows.toString();
  }

  private static String hex(String text) {
    return HexFormat.of().formatHex(text.getBytes(UTF_8));
  }

  private static String forDuck(Spec spec, String value) {
    return switch (spec.duck) {
      case "VARCHAR" -> "decode(unhex('" + hex(value) + "'))";
      case "BLOB" -> "unhex('" + value + "')";
      case "TIMESTAMPTZ" ->
          "'" + value + (value.endsWith("infinity") ? "" : "+00") + "'::TIMESTAMPTZ";
      default -> "'" + value + "'::" + spec.duck;
    };
  }

  private static String forPostgres(Spec spec, String value) {
    return switch (spec.duck) {
      case "VARCHAR" -> "convert_from('\\x" + hex(value) + "', 'UTF8')";
      case "BLOB" -> "'\\x" + value + "'";
      default -> "'" + value.replaceFirst(" \\(BC\\)(.*)", "$1 BC") + "'";
    };
  }

  private static String forMaria(Spec spec, String value) {
    return switch (spec.duck) {
      case "VARCHAR" -> "_utf8mb4 X'" + hex(value) + "'";
      case "BLOB" -> "X'" + value + "'";
      default -> "'" + value + "'";
    };
  }
}
