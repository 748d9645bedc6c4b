package dev.inlay.parquet.foreign;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What to wrap of a foreign file, and how. Immutable. */
public final class WrapOptions {
  /** What a sidecar's name adds to that of its original. */
  public static final String SIDECAR_SUFFIX = ".parquet";

  /** All columns of the file's only table, with the file inside. */
  public static final WrapOptions DEFAULT = new WrapOptions(null, List.of(), false);

  private final @Nullable String table;
  private final List<String> columns;
  private final boolean beside;

  private WrapOptions(@Nullable String table, List<String> columns, boolean beside) {
    this.table = table;
    this.columns = List.copyOf(columns);
    this.beside = beside;
  }

  /** Picks one of a file's tables. Null stands for its only one. */
  public WrapOptions withTable(@Nullable String name) {
    return new WrapOptions(name, columns, beside);
  }

  /**
   * Picks columns, in this order. In a name that no column has, {@code *} stands for any text, and
   * a leading {@code !} leaves the columns out. A list that picks none starts from all.
   */
  public WrapOptions withColumns(List<String> names) {
    return new WrapOptions(table, names, beside);
  }

  /**
   * Leaves the original out. The output must then lie beside it, under its name and {@link
   * #SIDECAR_SUFFIX}.
   */
  public WrapOptions withBeside(boolean leftOut) {
    return new WrapOptions(table, columns, leftOut);
  }

  public @Nullable String table() {
    return table;
  }

  public List<String> columns() {
    return columns;
  }

  public boolean beside() {
    return beside;
  }

  /** Whether a table or columns are named. */
  public boolean picksPart() {
    return table != null || !columns.isEmpty();
  }

  @Override
  public String toString() {
    return "table=%s, columns=%s, beside=%s".formatted(table, columns, beside);
  }
}
