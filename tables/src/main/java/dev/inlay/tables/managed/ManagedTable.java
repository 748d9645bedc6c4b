package dev.inlay.tables.managed;

import dev.inlay.tables.convert.TreeListener;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table of a format such as Iceberg, as it was when it was opened. */
public interface ManagedTable {
  /**
   * One snapshot in a table's history.
   *
   * @param names the branches and tags that stand for it
   */
  record Commit(String id, Instant time, String operation, List<String> names) {}

  /** Such as "Iceberg format version 2". */
  String format();

  /** The snapshots that the table still keeps, oldest first. */
  List<Commit> history();

  /**
   * Lists a snapshot's files, and opens none of them.
   *
   * @param version an id, a branch, a tag, or a time such as {@code 2026-01-31T12:00:00Z}; null for
   *     the current snapshot
   */
  TableSnapshot snapshot(@Nullable String version) throws IOException;

  /**
   * Replaces data files by their conversions, in steps that are each committed whole or not at all.
   * A step that fails ends the run, and a rerun goes on from there. Returns whether all succeeded.
   *
   * @throws IllegalArgumentException before anything is written, if the request does not suit the
   *     table
   */
  boolean convert(TableConversion request, TreeListener listener) throws IOException;
}
