package dev.inlay.tables.managed;

import dev.inlay.tables.convert.FileConverter;
import org.jspecify.annotations.Nullable;

/**
 * What {@link ManagedTable#convert} is to do.
 *
 * @param settings any text that changes whenever the converter's options do, so that a rerun with
 *     other options converts again
 * @param where a SQL condition. Only files that may hold such rows are converted, each whole.
 * @param force whether to convert files that are up to date too
 */
public record TableConversion(
    FileConverter converter, String settings, @Nullable String where, boolean force, Crew crew) {
  /** A conversion of the whole table, in this process. */
  public TableConversion(FileConverter converter, String settings) {
    this(converter, settings, null, false, Crew.local());
  }

  public TableConversion withWhere(@Nullable String where) {
    return new TableConversion(converter, settings, where, force, crew);
  }

  public TableConversion withForce(boolean force) {
    return new TableConversion(converter, settings, where, force, crew);
  }

  public TableConversion withCrew(Crew crew) {
    return new TableConversion(converter, settings, where, force, crew);
  }
}
