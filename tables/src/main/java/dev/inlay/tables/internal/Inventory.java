package dev.inlay.tables.internal;

import dev.inlay.pages.InlayException;
import dev.inlay.pages.Place;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Schema;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a table knows of its files, which it numbers from 0. Deleted rows count nowhere. */
public abstract class Inventory {
  /** Tells, without opening a file, whether one scan's filter may keep any of its rows. */
  interface Plan {
    boolean mayMatch(int index) throws IOException;
  }

  public abstract Schema schema();

  public abstract List<Location> locations();

  /** The position of a file's first row in the table. After the last file, the table's length. */
  public abstract long firstRow(int index);

  /** Deleted rows included. */
  public abstract long storedRows(int index);

  public abstract long rowGroupCount();

  public abstract Map<String, @Nullable String> metadata();

  public abstract InlayFile open(int index) throws IOException;

  /** The leaf of a file that holds a table's leaf in any type, if it has one. */
  public abstract @Nullable Column storedAs(int index, Column leaf);

  /** Whether the table's schema is that of every file. */
  abstract boolean isUniform();

  abstract Plan plan(FileFilters filters) throws IOException;

  /** How a file, which {@link #open} returned, gives the table's leaves. */
  abstract TableFile describe(int index, InlayFile file) throws IOException;

  abstract boolean hasDeletes(int index);

  abstract BitSet deletedRows(int index) throws IOException;

  public long rowCount() {
    return firstRow(locations().size());
  }

  static InlayException changed(Location file, String what) {
    return new InlayException(
        new Place(file.toString()), "its " + what + " has changed since the table was opened");
  }
}
