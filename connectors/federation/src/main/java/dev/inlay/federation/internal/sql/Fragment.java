package dev.inlay.federation.internal.sql;

import org.jspecify.annotations.Nullable;

/**
 * The SQL for one column of a row.
 *
 * @param plain whether it only names a column
 * @param indexed whether it names one that starts an index
 * @param stored the searchable column that it reads, if there is one
 */
public record Fragment(String sql, boolean plain, boolean indexed, @Nullable String stored) {
  public static Fragment column(String sql) {
    return new Fragment(sql, true, false, null);
  }

  public static Fragment computed(String sql) {
    return new Fragment(sql, false, false, null);
  }
}
