package dev.inlay.duckdb;

import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes a table of many types, and conditions and queries on it. */
final class RandomQueries {
  static final int ROWS = 3000;

  /** A column, its values in terms of {@code i} and a hash {@code h}, and constants to try. */
  private record Sample(String name, String values, String constants) {}

  private static final String NUMBERS =
      "0;1;-1;1.5;-0.004;127;255;256;1e2;2.5e0;4294967295;9223372036854775808;NULL;'nan'::DOUBLE";
  private static final String FLOATS =
      "0;-0.0::DOUBLE;0.1;0.1::FLOAT;0.1::DOUBLE;'nan'::DOUBLE;'nan'::FLOAT;'inf'::DOUBLE;'-inf'::FLOAT;1e300;NULL";
  private static final String MOMENTS =
      "DATE '2024-03-10';TIMESTAMP '2024-03-10 02:30:00';TIMESTAMPTZ '2024-03-09 23:00:00-08';"
          + "TIMESTAMP '2024-03-11 00:00:00.000001';'2024-03-12';'infinity';'-infinity';NULL";
  private static final String TEXTS = "'';'a';'A';'ab';'AB';'é';'E';'b%';'zzzzzzzzzzzzzzzz';NULL";
  private static final String SPECIAL_FLOATS =
      "CASE h % 9 WHEN 0 THEN 'nan' WHEN 1 THEN '-0.0' WHEN 2 THEN '0.0' WHEN 3 THEN '-inf'"
          + " WHEN 4 THEN '-nan' WHEN 5 THEN '0.1' ELSE (i / 10)::VARCHAR END";

  private static final List<Sample> COLUMNS =
      List.of(
          new Sample("tiny", "(h % 256 - 128)::TINYINT", NUMBERS),
          new Sample("small", "(h % 65536)::USMALLINT", NUMBERS),
          new Sample("sorted", "(i // 7 - 100)::INTEGER", NUMBERS),
          new Sample("unsigned", "(i * 1431655)::UINTEGER", NUMBERS),
          new Sample("huge", "hash(i, 3)", NUMBERS),
          new Sample("price", "((i - 1500) / 100)::DECIMAL(9, 2)", NUMBERS),
          new Sample("wide", "((h % 1000 - 500) / 8)::DECIMAL(30, 3)", NUMBERS),
          new Sample("single", "(" + SPECIAL_FLOATS + ")::FLOAT", FLOATS),
          new Sample("dbl", "(" + SPECIAL_FLOATS + ")::DOUBLE", FLOATS),
          new Sample("flag", "h % 3 = 0", "true;false;NULL;1"),
          new Sample(
              "day",
              "if(h % 50 = 0, 'infinity', DATE '2024-03-01' + (i // 100)::INTEGER)",
              MOMENTS),
          new Sample(
              "millis", "(TIMESTAMP '2024-03-09' + to_minutes(i * 2))::TIMESTAMP_MS", MOMENTS),
          new Sample("nanos", "make_timestamp_ns(1710000000000000000 + i * 90000000001)", MOMENTS),
          new Sample("zoned", "TIMESTAMPTZ '2024-03-09 00:00:00Z' + to_minutes(i * 2)", MOMENTS),
          new Sample("clock", "TIME '00:00' + to_seconds(i * 28)", "'12:00';'24:00:00';NULL"),
          new Sample("word", "['', 'a', 'A', 'ab', 'Ab', 'é', 'e', 'b%', 'b_c'][1 + h % 9]", TEXTS),
          new Sample("note", "chr((65 + i // 50)::INTEGER) || md5(i::VARCHAR)", TEXTS),
          new Sample("bytes", "unhex(md5((h % 40)::VARCHAR))", "''::BLOB;'\\x80'::BLOB;NULL"),
          new Sample(
              "uid", "md5((h % 40)::VARCHAR)::UUID", "'80000000-0000-0000-0000-000000000000'"),
          new Sample("nest", "{'N': nullif(h % 9, 0), 'deep': {'t': 'k' || i // 300}}", "NULL"));

  /** What conditions test besides those columns: fields, and the keys of the folders. */
  private static final List<Sample> OTHERS =
      List.of(
          new Sample("id", "", NUMBERS),
          new Sample("nest.n", "", NUMBERS),
          new Sample("nest.deep.t", "", TEXTS),
          new Sample("part", "", NUMBERS),
          new Sample("tag", "", TEXTS));

  private final Random random;
  private final Function<String, List<String>> storedValues;

  /** Takes a way to find some of a column's values, as literals. */
  RandomQueries(long seed, Function<String, List<String>> storedValues) {
    this.random = new Random(seed);
    this.storedValues = storedValues;
  }

  static String table() {
    var select = new StringJoiner(", ", "SELECT i AS id, ", "");
    for (Sample column : COLUMNS) {
      select.add(
          "CASE WHEN hash(i, '%s') %% 11 > 0 AND i NOT BETWEEN 600 AND 899 THEN %s END AS %s"
              .formatted(column.name, column.values, column.name));
    }
    return select + " FROM (SELECT i, (hash(i) >> 8)::BIGINT AS h FROM range(" + ROWS + ") t(i))";
  }

  /** A query on the table {@code @t}, whose rows come in a fixed order. */
  String query() {
    String shape =
        pick(
            List.of(
                "SELECT id FROM @t WHERE $c ORDER BY id",
                "SELECT count(*), sum(id), sum(hash(t)) FROM @t t WHERE $c",
                "SELECT part, tag, count(*) FROM @t WHERE $c GROUP BY ALL ORDER BY ALL",
                "SELECT count(*), sum(a.id), sum(b.id) FROM (FROM @t WHERE $c) a"
                    + " LEFT JOIN (FROM @t WHERE $c) b ON a.id = b.id + 1",
                "WITH w AS (FROM @t WHERE $c) SELECT (SELECT sum(id) FROM w WHERE $c),"
                    + " (SELECT sum(id) FROM w WHERE $c)",
                "SELECT id FROM @t WHERE $c EXCEPT SELECT id FROM @t WHERE $c ORDER BY id",
                "SELECT sum(n) FROM (SELECT *, row_number() OVER (PARTITION BY part ORDER BY id) n"
                    + " FROM @t) WHERE $c"));
    return Pattern.compile("\\$c")
        .matcher(shape)
        .replaceAll(hole -> Matcher.quoteReplacement(condition(2)));
  }

  private String condition(int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(6)) {
      case 1 -> "(" + condition(depth - 1) + " AND " + condition(depth - 1) + ")";
      case 2 -> "(" + condition(depth - 1) + " OR " + condition(depth - 1) + ")";
      case 3 -> "NOT (" + condition(depth - 1) + ")";
      default -> test(pick(random.nextInt(4) == 0 ? OTHERS : COLUMNS));
    };
  }

  private String test(Sample column) {
    String name = operand(column);
    String not = random.nextInt(3) == 0 ? " NOT" : "";
    String operator = pick(List.of(" = ", " <> ", " < ", " <= ", " > ", " >= "));
    return switch (random.nextInt(10)) {
      case 0 -> name + " IS" + not + " NULL";
      case 1 -> name + " IS" + not + " DISTINCT FROM " + constant(column);
      case 2 -> name + not + " BETWEEN " + constant(column) + " AND " + constant(column);
      case 3 -> "(%s > %s AND %s < %s)".formatted(name, constant(column), name, constant(column));
      case 4 ->
          Stream.generate(() -> constant(column))
              .limit(1 + random.nextInt(8))
              .collect(Collectors.joining(", ", name + not + " IN (", ")"));
      case 5 -> constant(column) + operator + name;
      case 6 ->
          column.constants.equals(TEXTS)
              ? name
                  + not
                  + pick(List.of(" LIKE ", " ILIKE "))
                  + pick(List.of("'a%'", "'A%b'", "'b_%'", "'%a'", "'k1%'"))
              : name + operator + constant(column);
      default -> name + operator + constant(column);
    };
  }

  private String operand(Sample column) {
    List<String> forms =
        switch (column.constants) {
          case NUMBERS ->
              List.of(
                  "%s::DOUBLE",
                  "%s::FLOAT", "%s::HUGEINT", "TRY_CAST(%s AS TINYINT)", "%s::DECIMAL(38, 1)");
          case FLOATS -> List.of("%s::DOUBLE", "%s::FLOAT", "-%s");
          case MOMENTS ->
              List.of("%s::DATE", "%s::TIMESTAMP", "%s::TIMESTAMPTZ", "%s::TIMESTAMP_NS");
          case TEXTS -> List.of("(%s COLLATE nocase)", "(%s COLLATE noaccent)", "lower(%s)");
          default -> List.of("%s");
        };
    return random.nextInt(4) == 0 ? pick(forms).replace("%s", column.name) : column.name;
  }

  private String constant(Sample column) {
    return pick(
        random.nextBoolean()
            ? storedValues.apply(column.name)
            : List.of(column.constants.split(";", -1)));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
