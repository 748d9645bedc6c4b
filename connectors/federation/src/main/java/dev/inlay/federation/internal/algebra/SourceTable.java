package dev.inlay.federation.internal.algebra;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A table or view of a source.
 *
 * @param site the name of the place that holds it
 * @param path its name in queries, in parts
 * @param relation how that place's SQL reads it
 */
public record SourceTable(String site, List<String> path, String relation, List<Field> fields) {
  /**
   * A column.
   *
   * @param reading turns a reference to the stored column into SQL for its value in {@code type}
   */
  public record Field(String name, DuckType type, UnaryOperator<String> reading, Traits traits) {}

  /**
   * What a server's dialect needs to know of a column.
   *
   * @param indexed whether an index starts with it
   * @param searchable whether a test of the stored column can stand before one of its reading
   * @param brief whether each value is short enough for the server to sort by all of it
   */
  public record Traits(boolean indexed, boolean searchable, boolean brief) {
    public static final Traits NONE = new Traits(false, false, false);
  }
}
