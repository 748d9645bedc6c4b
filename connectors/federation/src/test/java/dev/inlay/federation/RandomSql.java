package dev.inlay.federation;

import dev.inlay.duckdb.InlayDuckDb;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A seeded query on {@link AwkwardTables}, with {@code @a} for the table a of any source. */
final class RandomSql {
  private final Random random;
  private final List<String> aliases = new ArrayList<>();
  private boolean ordered;
  private final String sql;

  RandomSql(long seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    sql = query();
  }

  /** The query with a, b, c and d in the four sources given. */
  String on(List<String> spread) {
    return place(sql, spread);
  }

  static String place(String sql, List<String> spread) {
    String placed = sql;
    for (int i = 0; i < spread.size(); i++) {
      char table = (char) ('a' + i);
      placed = placed.replace("@" + table, spread.get(i) + "." + table);
    }
    return placed;
  }

  boolean isOrdered() {
    return ordered;
  }

  private String pick(String... options) {
    return options[random.nextInt(options.length)];
  }

  private String some(int most, String between, Supplier<String> part) {
    return IntStream.rangeClosed(0, random.nextInt(most))
        .mapToObj(i -> part.get())
        .collect(Collectors.joining(between));
  }

  private String query() {
    var from = new StringBuilder(table());
    for (int joins = random.nextInt(4); joins > 0; joins--) {
      String earlier = alias();
      String kind =
          pick("", "", "", "", "", "LEFT", "LEFT", "RIGHT", "FULL", "FULL", "SEMI", "ANTI");
      String table = table();
      String on = equality(earlier, aliases.get(aliases.size() - 1), aliases.size() > 2);
      from.append(" %s JOIN %s ON %s".formatted(kind, table, on));
      from.append(random.nextInt(4) == 0 ? " AND " + condition(1) : "");
      if (kind.equals("SEMI") || kind.equals("ANTI")) {
        aliases.set(aliases.size() - 1, earlier);
      }
    }
    boolean filtered = random.nextInt(4) > 0;
    from.append(filtered ? " WHERE " + some(2, " AND ", () -> condition(2)) : "");
    if (random.nextInt(6) == 0) {
      from.append(filtered ? " AND " : " WHERE ");
      from.append(subquery());
    }
    ordered = random.nextInt(3) == 0;
    String order =
        ordered
            ? " ORDER BY ALL%s%s%s"
                .formatted(
                    pick("", " DESC"),
                    pick("", " NULLS FIRST"),
                    pick("", " LIMIT 7", " LIMIT 20", " LIMIT 5 OFFSET 3"))
            : "";
    String measures = some(4, ", ", this::measure);
    return switch (random.nextInt(7)) {
      case 0 -> "SELECT " + measures + " FROM " + from;
      case 1, 2 ->
          "SELECT %s, %s FROM %s GROUP BY ALL%s%s"
              .formatted(
                  some(2, ", ", this::key),
                  measures,
                  from,
                  pick("", "", " HAVING count(*) > 1"),
                  order);
      case 3 -> "SELECT DISTINCT " + some(3, ", ", this::key) + " FROM " + from + order;
      default ->
          "SELECT %s%s FROM %s%s"
              .formatted(
                  some(6, ", ", this::key), ordered ? "" : ", " + column("f r"), from, order);
    };
  }

  private String table() {
    String alias = "t" + aliases.size();
    aliases.add(alias);
    String table = name();
    return switch (random.nextInt(12)) {
          case 0 -> "(FROM " + table + " UNION ALL FROM " + name() + ")";
          case 1 ->
              "(FROM " + table + " ORDER BY " + pick("s", "t DESC", "m", "tz") + ", id LIMIT 25)";
          case 2 -> "(SELECT * REPLACE (coalesce(k, 3) AS k, 'a' AS s, 1 AS h) FROM " + table + ")";
          case 3 ->
              "(FROM " + table + " WHERE " + pick("k > 1", "s < 'b'", "upper(s) <> 'A'") + ")";
          default -> table;
        }
        + (" " + alias);
  }

  private String name() {
    return random.nextInt(5) == 0
        ? pick("lake", "pg1", "pg2", "maria") + ".odd"
        : pick("@a", "@b", "@b", "@c", "@c", "@d");
  }

  /** Later joins are on a unique column, so that results stay small. */
  private String equality(String left, String right, boolean unique) {
    String[] columns =
        (unique
                ? pick("id id", "k id", "h id", "n id")
                : pick(
                    "k k", "k id", "id k", "n k", "m k", "s s", "s t", "t t", "d d", "ts ts",
                    "tz tz", "y y", "f f", "r f", "w m", "n n"))
            .split(" ", 2);
    return "%s.%s %s %s.%s"
        .formatted(
            left,
            columns[0],
            random.nextInt(12) == 0 ? "IS NOT DISTINCT FROM" : "=",
            right,
            columns[1]);
  }

  private String subquery() {
    String column = pick("k", "s", "m", "d");
    String outer = alias() + "." + column;
    String table = name() + " x";
    String filter = pick("x.id < 9", "x.h > 0", "x.s >= 'a'");
    return switch (random.nextInt(5)) {
      case 0 ->
          "%s %sIN (SELECT %s FROM %s WHERE %s)"
              .formatted(outer, pick("", "", "NOT "), column, table, filter);
      case 1 -> "%s < (SELECT max(%s) FROM %s WHERE %s)".formatted(outer, column, table, filter);
      default ->
          "%sEXISTS (FROM %s WHERE x.%s = %s AND %s)"
              .formatted(
                  pick("", "NOT "), table, column, outer, pick(filter, "x.id <> " + column("id")));
    };
  }

  private String alias() {
    return aliases.get(random.nextInt(aliases.size()));
  }

  private String column(String names) {
    return alias() + "." + pick(names.split(" "));
  }

  private String key() {
    return switch (random.nextInt(10)) {
      case 0, 1, 2 -> number(2);
      case 3, 4, 5 -> text(2);
      case 6 -> condition(1);
      case 7 -> pick("date_trunc('month', %s)", "%s::DATE").formatted(column("d ts"));
      default -> column("d ts tz y");
    };
  }

  private String measure() {
    String call =
        switch (random.nextInt(9)) {
          case 0, 1 -> "count(*)";
          case 2 -> "count(" + pick("", "DISTINCT ") + key() + ")";
          case 3, 4 -> pick("min(", "max(") + key() + ")";
          case 5 -> "avg(" + pick("", "", "DISTINCT ") + number(1) + ")";
          case 6 -> pick("bool_and(", "bool_or(") + condition(0) + ")";
          default -> "sum(" + pick("", "", "", "DISTINCT ") + number(2) + ")";
        };
    return random.nextInt(7) == 0 ? call + " FILTER (" + condition(0) + ")" : call;
  }

  private String number(int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(14)) {
      case 1, 2 -> "(%s %s %s)".formatted(number(depth - 1), pick("+", "-", "*"), smallNumber());
      case 3 -> "(%s %s %s)".formatted(column("k h n"), pick("//", "%"), pick("2", "-3", "7"));
      case 4 -> pick("year", "month", "day", "quarter") + "(" + column("d ts") + ")";
      case 5 ->
          "CASE WHEN %s THEN %s ELSE %s END"
              .formatted(condition(0), number(depth - 1), smallNumber());
      case 6 -> "coalesce(" + number(depth - 1) + ", " + smallNumber() + ")";
      case 7 ->
          pick("abs(%s)", "(- %s)", "%s::DECIMAL(38,10)", "%s::HUGEINT", "round(%s)")
              .formatted(column("m w id"));
      case 8 -> "length(" + text(0) + ")";
      default -> column("id k k h n m m w");
    };
  }

  private String smallNumber() {
    return random.nextBoolean() ? column("k m id") : pick("0", "1", "2", "-1", "0.5", "2.500");
  }

  private String word() {
    return InlayDuckDb.literal(AwkwardTables.WORDS.get(random.nextInt(AwkwardTables.WORDS.size())));
  }

  private String text(int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(12)) {
      case 1 -> "(" + text(depth - 1) + " || " + word() + ")";
      case 2 -> "substring(%s, %s)".formatted(text(0), pick("1, 1", "2", "2, 3", "-1", "0, 2"));
      case 3 -> "coalesce(" + text(0) + ", " + word() + ")";
      case 4 ->
          "CASE WHEN %s THEN %s ELSE %s END"
              .formatted(condition(0), word(), pick(text(0), word(), "NULL"));
      case 5 -> pick("upper", "trim") + "(" + text(0) + ")";
      default -> column("s s t");
    };
  }

  private String condition(int depth) {
    String is = pick(" = ", " = ", " <> ", " < ", " <= ", " > ", " >= ", " IS DISTINCT FROM ");
    String condition =
        switch (random.nextInt(depth == 0 ? 14 : 18)) {
          case 0, 1 -> number(depth) + is + smallNumber();
          case 2, 3 -> text(depth) + is + (random.nextInt(3) == 0 ? text(0) : word());
          case 4 -> text(0) + pick(" IN (", " NOT IN (") + some(5, ", ", this::word) + ")";
          case 5 ->
              number(0) + pick(" IN", " NOT IN") + pick(" (1, 2, 7)", " (0, NULL)", " (2.5, 3)");
          case 6 ->
              text(0)
                  + pick(" LIKE ", " NOT LIKE ")
                  + pick(
                      "'a%'", "'%a'", "'_'", "'a_'", "'%\\%'", "'%!%'", "'a% %'", "'%á%'", "'%'");
          case 7 ->
              pick("starts_with", "ends_with", "contains") + "(" + text(0) + ", " + word() + ")";
          case 8 -> column("k s t d ts tz f y") + pick(" IS NULL", " IS NOT NULL");
          case 9 ->
              column("d ts")
                  + is
                  + pick(
                      "DATE '2024-02-29'",
                      "TIMESTAMP '1970-01-01 00:00:00'",
                      "DATE '2024-01-10' + INTERVAL 2 MONTH",
                      "DATE 'infinity'",
                      column("d ts"));
          case 10 ->
              column("tz")
                  + is
                  + pick("TIMESTAMPTZ '2024-03-10 11:00:00+05:30'", "'2024-02-29'", column("tz"));
          case 11 ->
              column("f r") + is + pick("0.1", "0", "1e300", "'NaN'", "'-0.0'", column("f r k"));
          case 12 -> column("y") + is + pick("'a'::BLOB", "'\\x00'::BLOB", "''::BLOB", column("y"));
          case 13 ->
              pick(number(0) + " BETWEEN 1 AND " + smallNumber(), column("k n") + " / 2 > 1.2");
          case 14 -> "NOT " + condition(depth - 1);
          default -> condition(depth - 1) + pick(" OR ", " OR ", " AND ") + condition(depth - 1);
        };
    return "(" + condition + ")";
  }
}
