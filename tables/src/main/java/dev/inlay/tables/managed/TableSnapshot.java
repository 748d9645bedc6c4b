package dev.inlay.tables.managed;

import dev.inlay.parquet.RowFilter;
import dev.inlay.parquet.Schema;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a {@link ManagedTable} at one moment. Thread-safe. */
public interface TableSnapshot {
  /** Null for a table that nothing was ever written to. */
  @Nullable String id();

  /** The table's folder. Its files may also lie elsewhere. */
  Location root();

  /** Every field has an id, but for those inside a variant. */
  Schema schema();

  /** The data files, in the order in which their rows come. */
  List<SnapshotFile> files();

  /** The files that say which rows are deleted. */
  List<Location> deleteFiles();

  /** The positions in {@link #files} of those that may hold rows which pass. */
  BitSet plan(RowFilter filter) throws IOException;
}
