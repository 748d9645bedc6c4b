package dev.inlay.federation.internal.site;

import dev.inlay.federation.internal.algebra.DuckType;
import dev.inlay.federation.internal.algebra.DuckType.Kind;
import dev.inlay.federation.internal.algebra.SourceTable.Field;
import dev.inlay.federation.internal.algebra.SourceTable.Traits;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** PostgreSQL's column types as DuckDB's. What has no exact match is read as its text. */
final class PostgresColumns {
  /**
   * Each column's name, its type below any domain, whether it has a collation of its own, and
   * whether it is a view's and takes different texts for equal.
   */
  static final String QUERY =
      """
      WITH RECURSIVE c AS (
        SELECT attrelid, attnum, attname, attcollation, atttypid AS id, atttypmod AS modifier
        FROM pg_attribute WHERE attrelid = %s::regclass AND attnum > 0 AND NOT attisdropped
        UNION ALL SELECT attrelid, attnum, attname, attcollation, typbasetype, typtypmod
        FROM c JOIN pg_type t ON t.oid = id WHERE typtype = 'd')
      SELECT attname, format_type(id, modifier), attcollation NOT IN (0, 100),
        relkind = 'v' AND (typname = 'citext' OR NOT collisdeterministic)
      FROM c JOIN pg_type t ON t.oid = id JOIN pg_class r ON r.oid = attrelid
        LEFT JOIN pg_collation l ON l.oid = attcollation
      WHERE typtype <> 'd' ORDER BY attnum
      """;

  private static final Pattern DECIMAL = Pattern.compile("numeric(?:\\((\\d+),(-?\\d+)\\))?");

  private static final Traits NUMERIC = new Traits(false, true, false);

  private static final Map<String, Kind> SAME =
      Map.ofEntries(
          Map.entry("boolean", Kind.BOOLEAN),
          Map.entry("smallint", Kind.SMALLINT),
          Map.entry("integer", Kind.INTEGER),
          Map.entry("bigint", Kind.BIGINT),
          Map.entry("real", Kind.FLOAT),
          Map.entry("double precision", Kind.DOUBLE),
          Map.entry("text", Kind.VARCHAR),
          Map.entry("bytea", Kind.BLOB),
          Map.entry("date", Kind.DATE),
          Map.entry("time without time zone", Kind.TIME),
          Map.entry("timestamp without time zone", Kind.TIMESTAMP),
          Map.entry("timestamp with time zone", Kind.TIMESTAMPTZ),
          Map.entry("uuid", Kind.UUID));

  private PostgresColumns() {}

  static Field field(List<String> row, WideDecimals wide) {
    String name = row.get(0);
    boolean collated = row.get(2).equals("t");
    Matcher decimal = DECIMAL.matcher(row.get(1));
    if (decimal.matches()) {
      var unfit = new UnfitValue(wide.source(), name);
      boolean free = decimal.group(1) == null;
      int declared = free ? Integer.MAX_VALUE : Integer.parseInt(decimal.group(2));
      int scale = Math.max(0, declared);
      int digits =
          free ? scale : scale + Math.max(0, Integer.parseInt(decimal.group(1)) - declared);
      if (digits <= DuckType.MOST_DIGITS) {
        return new Field(name, DuckType.decimal(digits, scale), c -> number(c, unfit, c), NUMERIC);
      }
      DuckType type = wide.type(scale);
      if (type != null) {
        return new Field(name, type, c -> number(c, unfit, fitted(c, type, unfit)), NUMERIC);
      }
    }
    Kind kind = SAME.get(row.get(1).replaceFirst("\\(\\d+\\)", ""));
    if (kind != null && !collated) {
      return new Field(name, kind.type(), column -> column, Traits.NONE);
    }
    String text = collated ? "(%s::text COLLATE \"default\")" : "%s::text";
    // A test of the exact text must not be moved below the view's grouping, as a stable one would
    // be.
    String reading = row.get(3).equals("t") ? "CASE WHEN random() < 2 THEN " + text + " END" : text;
    return new Field(
        name, Kind.VARCHAR.type(), column -> reading.replace("%s", column), Traits.NONE);
  }

  private static String number(String column, UnfitValue unfit, String value) {
    return "CASE WHEN %s = 'NaN' THEN %s ELSE %s END"
        .formatted(column, failure(unfit.nan(), column), value);
  }

  private static String fitted(String column, DuckType type, UnfitValue unfit) {
    return "CASE WHEN min_scale(%1$s) <= %2$s AND abs(%1$s) < 1e%3$s THEN %1$s ELSE %4$s END"
        .formatted(
            column,
            type.scale(),
            type.digits() - type.scale(),
            failure(unfit.tooWideFor(type), column));
  }

  /** Fails unless the column is NULL. */
  private static String failure(String mark, String column) {
    return "(" + mark + " || " + column + ")::numeric";
  }
}
