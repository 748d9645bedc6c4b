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
  /** Each column's name, its type below any domain, and whether it has a collation of its own. */
  static final String QUERY =
      """
      SELECT attname,
        CASE typtype WHEN 'd' THEN format_type(typbasetype, typtypmod)
          ELSE format_type(atttypid, atttypmod) END,
        attcollation NOT IN (0, 100)
      FROM pg_attribute JOIN pg_type t ON t.oid = atttypid
      WHERE attrelid = %s::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum
      """;

  private static final Pattern DECIMAL = Pattern.compile("numeric\\((\\d+),(\\d+)\\)");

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

  static Field field(List<String> row) {
    String name = row.get(0);
    boolean collated = row.get(2).equals("t");
    Matcher decimal = DECIMAL.matcher(row.get(1));
    if (decimal.matches()) {
      int digits = Integer.parseInt(decimal.group(1));
      int scale = Integer.parseInt(decimal.group(2));
      if (scale <= digits && digits <= DuckType.MOST_DIGITS) {
        return new Field(name, DuckType.decimal(digits, scale), column -> column, Traits.NONE);
      }
    }
    Kind kind = SAME.get(row.get(1).replaceFirst("\\(\\d+\\)", ""));
    if (kind != null && !collated) {
      return new Field(name, kind.type(), column -> column, Traits.NONE);
    }
    String reading = collated ? "(%s::text COLLATE \"default\")" : "%s::text";
    return new Field(
        name, Kind.VARCHAR.type(), column -> reading.replace("%s", column), Traits.NONE);
  }
}
